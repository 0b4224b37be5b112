// Types only: browsers never fetch this file.

/**
 * @typedef {import("../play/types.js").Attempt} Attempt
 *
 * @typedef {object} StockGame
 * @property {string} ticket
 * @property {string} game
 * @property {string} variant
 * @property {string} level
 * @property {string} puzzle
 * @property {string} answer
 *
 * @typedef {object} StoredGame A game on the device.
 * @property {Attempt} attempt Without what its moves imply.
 * @property {number} at When its clock was read, by the device's.
 * @property {boolean} [running] Whether the server's clock has run on since.
 * @property {string} [board] The digits on show.
 * @property {StockGame} [stock] For a game that started on the device.
 * @property {string} [started_at]
 * @property {string} [finished_at]
 * @property {number} [arrived_as] The server's id for it, once it is there.
 * @property {import("../play/types.js").LateTimes} [late_times] Its player has to choose one.
 * @property {string} [late] Their answer.
 * @property {boolean} [missed] It was solved here, and its contest ended before that arrived.
 * @property {string} [refusal] Why the server will never take it.
 *
 * @typedef {{variant: string, level: string, at: number}} LostStart One that got no reply.
 *
 * @typedef {object} Settings The last that the device knew.
 * @property {import("../play/types.js").Preferences} values
 * @property {Record<string, number>} chosen_at_ms
 * @property {number} ahead_ms How far the server's clock is ahead of the device's.
 */
