// Draws the strip beside a contest's board. It is no live region: a screen reader reads it when asked.
import { setAttribute } from "../board/drawing.js";
import { fillIn } from "../board/state.js";
import { formatTime } from "../play/clock.js";
import { all, byId, setShown, write } from "../play/page.js";

/**
 * @typedef {{id: number, name: string, place: number, status: string, filled: number}} Row
 *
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
    setShown(line, Boolean(row));
    if (!row) return;
    const isOwn = row.id === me;
    const filled = isOwn ? ownFilled : row.filled;
    const [place, name, count, spoken] = line.children;
    const signs = /** @type {Record<string, string>} */ ({
      solved: "✓",
      given_up: "–",
      unranked: "–",
    });
    const ending = { solved: words.solved, given_up: words.gaveUp }[row.status];
    write(place, `${row.place}`);
    write(name, isOwn ? (words.you ?? "") : row.name);
    write(count, signs[row.status] ?? `${filled}`);
    write(spoken, ending ?? fillIn(words.filled, { filled, blanks }));
    setAttribute(line, "class", isOwn ? "own" : `is-${row.status}`);
    const share = `${Math.round((100 * filled) / blanks)}%`;
    if (line.style.getPropertyValue("--share") !== share) line.style.setProperty("--share", share);
    if (isOwn) write(byId("place"), fillIn(words.place, { place: row.place, players }));
  });
}

/** @param {number} ms */
export function drawTimeLeft(ms) {
  write(byId("time-left"), formatTime(Math.max(0, ms + 999)));
  setAttribute(byId("time-left"), "class", ms < LAST_MINUTE_MS ? "soon" : "");
}
