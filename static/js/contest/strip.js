// Draws the strip beside a contest's board. It is no live region: a screen reader reads it when asked.
import { all, byId, setAttribute, setShown, setText } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { formatTime } from "../lib/time.js";

/** @import {Row} from "./news.js" */

/**
 * @typedef {object} Nearby What the strip shows of a contest.
 * @property {Row[]} rows The player's own, and those around it.
 * @property {number} me
 * @property {number} players
 * @property {number} blanks
 * @property {number} limitMs
 */

const LAST_MINUTE_MS = 60000;

export const words = byId("rivals").dataset;
const lines = all("#rivals li");
/** @type {Record<string, {sign: string, spoken?: string} | undefined>} */
const ENDINGS = {
  solved: { sign: "✓", spoken: words.solved },
  given_up: { sign: "–", spoken: words.gaveUp },
  unranked: { sign: "–" },
};

/**
 * The player with a rival on either side, or with the next two at the top or the bottom.
 * @param {any} contest The API's contest, which the player is in.
 * @returns {Nearby}
 */
export function nearest({ standings, me, blanks, starts_at_ms, ends_at_ms }) {
  const own = standings.findIndex((/** @type {Row} */ row) => row.id === me);
  const first = Math.max(0, Math.min(own - 1, standings.length - lines.length));
  const rows = standings.slice(first, first + lines.length);
  return { rows, me, blanks, players: standings.length, limitMs: ends_at_ms - starts_at_ms };
}

/**
 * @param {Nearby} nearby
 * @param {number} ownFilled From the board, which is ahead of the server.
 */
export function drawRivals({ rows, me, players, blanks }, ownFilled) {
  lines.forEach((line, index) => {
    const row = rows[index];
    setShown(line, row);
    if (!row) return;
    const isOwn = row.id === me;
    const filled = isOwn ? ownFilled : row.filled;
    const [place, name, count, spoken] = line.children;
    const ending = ENDINGS[row.status];
    setText(place, `${row.place}`);
    setText(name, isOwn ? (words.you ?? "") : row.name);
    setText(count, ending?.sign ?? `${filled}`);
    setText(spoken, ending?.spoken ?? fillIn(words.filled, { filled, blanks }));
    setAttribute(line, "class", isOwn ? "own" : `is-${row.status}`);
    const share = `${Math.round((100 * filled) / blanks)}%`;
    if (line.style.getPropertyValue("--share") !== share) line.style.setProperty("--share", share);
    if (isOwn) setText(byId("place"), fillIn(words.place, { place: row.place, players }));
  });
}

/** @param {number} ms */
export function drawTimeLeft(ms) {
  setText(byId("time-left"), formatTime(Math.max(0, ms + 999)));
  setAttribute(byId("time-left"), "class", ms < LAST_MINUTE_MS ? "soon" : "");
}
