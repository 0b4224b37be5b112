// A game on the device as a row of a list on home.
import { element } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { dueDate } from "../play/clock.js";
import { Store } from "../play/storage.js";
import { clockOf, endingOf } from "./store.js";
import { kindLabel, word } from "./words.js";

/** @import {StoredGame} from "./types.js" */

/**
 * A relaxed game goes on from where it was left.
 * @param {StoredGame} stored
 */
function timeOf(stored) {
  const { attempt, running } = stored;
  const leftT = Math.max(new Store(attempt).seen?.t ?? 0, attempt.left_t ?? 0);
  return (attempt.relaxed && running && leftT) || clockOf(stored);
}

/** @type {(stored: StoredGame, note: string, action: string, href: string) => HTMLElement} */
function row(stored, note, action, href) {
  const about = element(
    "div",
    { className: "grow" },
    element("strong", {}, kindLabel(stored.attempt)),
    " ",
    element("span", { className: "small muted" }, `${formatTime(timeOf(stored))} · ${note}`),
  );
  return element("li", {}, about, element("a", { className: "button", href }, word(action)));
}

/** @param {StoredGame} stored */
export function openRow(stored) {
  const { puzzle, id } = stored.attempt;
  const count = (stored.board ?? puzzle).split("0").length - 1;
  return row(stored, word("cellsLeft", { count }), "resume", `/play/${id}/`);
}

/**
 * What has become of a game that ended on this device, in a few words.
 * @param {StoredGame} stored
 */
export function fateOf(stored) {
  const due = dueDate(stored.attempt, endingOf(stored));
  if (stored.refusal) return word("refused");
  if (stored.arrived_as) return word("arrived");
  if (stored.missed || (due && due < new Date())) return word("missed");
  if (!due) return word("waiting");
  return word("dueBy", { time: due.toLocaleTimeString(document.documentElement.lang) });
}

/** @param {StoredGame} stored */
export function endedRow(stored) {
  return row(stored, fateOf(stored), "view", `/result/${stored.arrived_as ?? stored.attempt.id}/`);
}
