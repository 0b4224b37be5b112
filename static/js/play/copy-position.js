// Copies the board as one line, with a dot for each blank. Nearly every Sudoku program reads that.
// A variant that has more to say than its digits writes a line of its own.
import { ask, byId, text, variant } from "./page.js";

/** @import {Play} from "./play.js" */
/** @import {Status} from "./status.js" */

/**
 * The older way to copy, for plain HTTP, where there is no navigator.clipboard.
 * @param {string} line
 */
function copyFromField(line) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = document.createElement("textarea");
  Object.assign(field, { value: line, readOnly: true, className: "visually-hidden" });
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, line.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

/**
 * Call this in a click: Safari copies at no other time.
 * @param {Play} play
 * @param {Status} status
 */
export async function copyPosition(play, status) {
  const { digits } = play.history.position;
  const line = variant.write?.(digits) ?? digits.map((digit) => digit || ".").join("");
  try {
    await navigator.clipboard.writeText(line);
  } catch {
    if (!copyFromField(line)) return showToCopy(line);
  }
  status.insist(text("copied"));
}

/** @param {string} line */
function showToCopy(line) {
  const field = /** @type {HTMLTextAreaElement} */ (byId("position"));
  field.value = line;
  ask("copy-by-hand");
  field.select();
}
