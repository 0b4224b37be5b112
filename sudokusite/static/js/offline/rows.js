// A game on the device as a row of a list on home.
import { formatTime } from "../play/clock.js";
import { clockOf } from "./shelf.js";
import { element, kindLabel, word } from "./words.js";

/** @import {Kept} from "./types.js" */

/** @type {(kept: Kept, note: string, action: string, href: string) => HTMLElement} */
function row(kept, note, action, href) {
  const about = element(
    "div",
    { className: "grow" },
    element("strong", {}, kindLabel(kept.attempt)),
    " ",
    element("span", { className: "small muted" }, `${formatTime(clockOf(kept))} · ${note}`),
  );
  return element("li", {}, about, element("a", { className: "button", href }, word(action)));
}

/** @param {Kept} kept */
export function openRow(kept) {
  const { puzzle, id } = kept.attempt;
  const count = (kept.board ?? puzzle).split("0").length - 1;
  return row(kept, word("cellsLeft", { count }), "resume", `/play/${id}/`);
}

/** @param {Kept} kept */
export function endedRow(kept) {
  const href = `/${kept.stock ? "result" : "play"}/${kept.attempt.id}/`;
  return row(kept, word(kept.refusal ? "refused" : "waiting"), "view", href);
}
