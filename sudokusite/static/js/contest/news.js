// The shapes that a contest's page is given.

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {string} name
 * @property {number | null} place
 * @property {"waiting" | "playing" | "solved" | "given_up"} status
 * @property {number} filled
 * @property {number | null} right
 * @property {number | null} elapsed_ms
 * @property {number} points
 * @property {number} total_points
 * @property {number | null} attempt
 */

/**
 * @typedef {object} News The reply to `GET contests/<code>/`.
 * @property {string} code
 * @property {"lobby" | "countdown" | "playing" | "over"} state
 * @property {number} now_ms
 * @property {number | null} starts_at_ms
 * @property {number | null} ends_at_ms
 * @property {number | null} blanks
 * @property {number} max_players
 * @property {boolean} cancelled
 * @property {boolean} is_host
 * @property {boolean} can_start
 * @property {boolean} removed
 * @property {number | null} host
 * @property {number | null} me
 * @property {number | null} attempt
 * @property {string | null} rematch
 * @property {Row[]} standings
 */

/** @typedef {Record<"filled" | "right" | "place" | "waiting" | "given_up", string>} Words */

/** @typedef {{ news: News, words: Words, isScreen: boolean, countdownMs: number }} Setup */

export {};
