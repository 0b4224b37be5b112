// A game on the device as a row of a list on home.
import { element } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import { dueDate } from "../play/clock.js";
import { Store } from "../play/storage.js";
import { clockOf, endingOf } from "./shelf.js";
import { kindLabel, word } from "./words.js";

/** @import {Kept} from "./types.js" */

/**
 * A relaxed game goes on from where it was left.
 * @param {Kept} kept
 */
function timeOf(kept) {
  const { attempt, running } = kept;
  const leftT = Math.max(new Store(attempt).seen?.t ?? 0, attempt.left_t ?? 0);
  return (attempt.relaxed && running && leftT) || clockOf(kept);
}

/** @type {(kept: Kept, note: string, action: string, href: string) => HTMLElement} */
function row(kept, note, action, href) {
  const about = element(
    "div",
    { className: "grow" },
    element("strong", {}, kindLabel(kept.attempt)),
    " ",
    element("span", { className: "small muted" }, `${formatTime(timeOf(kept))} · ${note}`),
  );
  return element("li", {}, about, element("a", { className: "button", href }, word(action)));
}

/** @param {Kept} kept */
export function openRow(kept) {
  const { puzzle, id } = kept.attempt;
  const count = (kept.board ?? puzzle).split("0").length - 1;
  return row(kept, word("cellsLeft", { count }), "resume", `/play/${id}/`);
}

/**
 * What has become of a game that ended on this device, in a few words.
 * @param {Kept} kept
 */
export function fateOf(kept) {
  const due = dueDate(kept.attempt, endingOf(kept));
  if (kept.refusal) return word("refused");
  if (kept.arrived_as) return word("arrived");
  if (kept.missed || (due && due < new Date())) return word("missed");
  if (!due) return word("waiting");
  return word("dueBy", { time: due.toLocaleTimeString(document.documentElement.lang) });
}

/** @param {Kept} kept */
export function endedRow(kept) {
  return row(kept, fateOf(kept), "view", `/result/${kept.arrived_as ?? kept.attempt.id}/`);
}
