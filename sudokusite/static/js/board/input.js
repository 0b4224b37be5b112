import { readKey } from "./keys.js";
import { all } from "./page.js";
import { cells } from "./render.js";

/** @import {Cursor} from "./types.js" */
/** @import {makeActions} from "./actions.js" */

/** @type {(actions: ReturnType<typeof makeActions>, cursor: Cursor) => void} */
export function listen({ select, enter, named }, cursor) {
  cells.forEach((node, cell) => {
    // Screen readers focus or click a cell without a pointer.
    for (const type of ["pointerdown", "focus", "click"]) {
      node.addEventListener(type, () => cell === cursor.selected || select(cell));
    }
  });
  for (const node of all("[data-digit]")) {
    node.addEventListener("click", (event) => enter(Number(node.dataset.digit), event.shiftKey));
  }
  for (const node of all("[data-action]")) {
    node.addEventListener("click", named[node.dataset.action ?? ""]);
  }
  document.addEventListener("keydown", (event) => {
    const wish = !all("dialog[open]").length && readKey(event, cursor.selected);
    if (!wish) return;
    event.preventDefault();
    if (wish.cell !== undefined) select(wish.cell);
    else if (event.repeat && wish.action !== "undo" && wish.action !== "redo") return;
    else if (wish.digit) enter(wish.digit, wish.note);
    else if (wish.action) named[wish.action]();
  });
}
