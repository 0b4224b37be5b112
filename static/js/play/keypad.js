// The digit keys and the tools above them.
import { onTap } from "../board/taps.js";
import { all, byId, setAttribute, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { pencil } from "./on-demand.js";
import { preferences } from "./preferences.js";

/** @import {BoardState} from "../board/state.js" */
/** @import {Actions} from "./actions.js" */
/** @import {Play} from "./play.js" */
/** @import {Pen} from "./types.js" */

const controls = byId("controls");
const keys = all("[data-digit]");
/** The switch then stays, so that it does not vanish under the finger that turns it off. */
let hasUsedDigitFirst = false;

/** @param {Actions} actions */
export function listenToKeypad({ pressKey, named }) {
  onTap(controls, "[data-digit]", (key, asNote) => pressKey(Number(key.dataset.digit), asNote));
  onTap(controls, "[data-tool]", (tool) => named[tool.dataset.tool ?? ""](), { holdable: false });
}

/**
 * Draws what a tap has to show at once: which keys are down.
 * @param {Play} play
 * @param {Pen} pen
 */
export function drawKeypad(play, { noting, held }) {
  // The eraser is the key of the digit 0.
  [byId("erase"), ...keys].forEach((key, digit) => {
    if (preferences.digit_first) setAttribute(key, "aria-pressed", digit === held);
    else key.removeAttribute("aria-pressed");
  });
  hasUsedDigitFirst ||= Boolean(preferences.digit_first);
  setAttribute(controls, "data-switch", preferences.marks || hasUsedDigitFirst);
  setAttribute(byId("digit-first"), "aria-pressed", preferences.digit_first);
  setAttribute(byId("notes"), "aria-pressed", noting);
  controls.toggleAttribute("disabled", !play.active);
}

/**
 * Draws what can wait for the paint: the counts, and whether there is anything to undo or redo.
 * @param {Play} play
 * @param {BoardState} shown
 */
export function drawCounts({ history, paused }, shown) {
  for (const key of keys) {
    const digit = Number(key.dataset.digit);
    const left = countLeft(shown, digit);
    setText(key.children[1], paused ? "" : left ? text("left", { left }) : "✓");
    const name = paused ? digit : text("key", { digit, left });
    setAttribute(key, "aria-label", pencil?.nameOfKey(digit) || name);
    key.classList.toggle("done", !left && !paused);
  }
  setAttribute(byId("undo"), "aria-disabled", !history.past.length);
  for (const redo of all("#redo, #menu [value=redo]")) {
    setAttribute(redo, "aria-disabled", !history.future.length);
  }
}

/**
 * How many of a digit are still to place. One that is marked as wrong does not count, and a digit
 * is never finished while it clashes, even for a player who has turned that mark off.
 * @param {BoardState} shown
 * @param {number} digit
 */
function countLeft(shown, digit) {
  const { geometry, digits, givens, marks } = shown;
  const holders = geometry.cells.filter((cell) => digits[cell] === digit);
  const counted = holders.filter(
    (cell) => givens[cell] || !(shown.showsClash(cell) || marks.mistake.includes(cell)),
  );
  if (counted.length < geometry.size) return geometry.size - counted.length;
  return holders.some((cell) => geometry.clashes(digits, cell)) ? 1 : 0;
}
