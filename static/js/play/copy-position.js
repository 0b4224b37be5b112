// Copies the board as one line, with a dot for each blank. Nearly every Sudoku program reads that.
// A variant that has more to say than its digits writes a line of its own.
import { copyText } from "../lib/clipboard.js";
import { byId } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { ask, variant } from "./page.js";

/** @import {Play} from "./play.js" */
/** @import {Status} from "./status.js" */

/** @type {(play: Play, status: Status) => Promise<void>} */
export async function copyPosition(play, status) {
  const { digits } = play.history.position;
  const line = variant.write?.(digits) ?? digits.map((digit) => digit || ".").join("");
  if (await copyText(line)) return status.insist(text("copied"));
  const field = /** @type {HTMLTextAreaElement} */ (byId("position"));
  field.value = line;
  ask("copy-by-hand");
  field.select();
}
