// The shapes that a contest's page is given.

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {string} name
 * @property {number | null} place
 * @property {"waiting" | "playing" | "solved" | "given_up" | "unranked"} status
 * @property {number} filled
 * @property {number | null} right
 * @property {string | null} time
 * @property {number} points
 * @property {boolean} has_review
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
 * @property {boolean} can_end
 * @property {boolean} can_review
 * @property {boolean} host_away
 * @property {boolean} watching
 * @property {boolean} removed
 * @property {number | null} host
 * @property {number | null} me
 * @property {number | null} attempt
 * @property {string | null} rematch
 * @property {{ name: string, points: number }[]} series
 * @property {Row[]} standings
 */

/** @typedef {Record<"filled" | "right" | "place" | Exclude<Row["status"], "playing">, string>} Words */

/** @typedef {{ news: News, words: Words, isScreen: boolean, countdownMs: number }} Setup */
