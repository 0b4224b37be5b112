import { readKey } from "./keys.js";
import { all, byId } from "./page.js";
import { cells } from "./render.js";

/** @import {Cursor} from "./types.js" */
/** @typedef {ReturnType<typeof import("./actions.js").makeActions>} Actions */

const LONG_PRESS_MS = 400;
let timer = 0;
/** A long press or a drag is not also a tap. */
let spent = false;

/** Holding asks for a note. @type {(node: HTMLElement, act: (note: boolean) => void) => void} */
function onPress(node, act) {
  node.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    spent = false;
    if (event.button || !event.isPrimary) return;
    timer = window.setTimeout(() => {
      spent = true;
      act(true);
    }, LONG_PRESS_MS);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    node.addEventListener(type, () => clearTimeout(timer));
  }
  node.addEventListener("click", (event) => (spent && event.detail) || act(event.shiftKey));
  node.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** Where a pointer is, in cells from the board's corner. @param {PointerEvent} event */
function spotOf({ clientX, clientY }) {
  const { x, y, width } = byId("board").getBoundingClientRect();
  return [((clientX - x) * 9) / width, ((clientY - y) * 9) / width];
}

/**
 * The cells that a stroke crosses. A slanting one skips those whose corner it only clips.
 * @type {(from: number[], to: number[]) => number[]}
 */
function crossed([x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const steps = Math.ceil(length * 8);
  const reach = [x1 - x0, y1 - y0].map((run) => (Math.abs(run) > length / 3 ? 0.35 : 0.5));
  return Array.from({ length: steps }, (_, step) => (step + 1) / steps)
    .map((part) => [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part])
    .filter((spot) => spot.every((at, axis) => at < 9 && Math.abs((at % 1) - 0.5) <= reach[axis]))
    .map(([x, y]) => Math.floor(y) * 9 + Math.floor(x));
}

/** @type {(actions: Actions, cursor: Cursor) => void} */
function listenToDrags({ select, endDrag }, cursor) {
  /** @type {number[] | null} */
  let last = null;
  byId("board").addEventListener("pointerdown", (event) => {
    last = event.isPrimary && !event.button ? spotOf(event) : null;
  });
  addEventListener("pointermove", (event) => {
    if (!last || !event.isPrimary) return;
    const spot = spotOf(event);
    // A thumb that rolls a little is still tapping.
    if (Math.hypot(spot[0] - last[0], spot[1] - last[1]) < 0.4) return;
    for (const cell of crossed(last, spot)) {
      if (cursor.group.includes(cell)) continue;
      clearTimeout(timer);
      spent = true;
      select(cell, true);
    }
    last = spot;
  });
  addEventListener("pointercancel", () => (last = null));
  addEventListener("pointerup", () => {
    if (last && cursor.group.length > 1) endDrag();
    last = null;
  });
}

/** @type {(actions: Actions, cursor: Cursor) => void} */
function listenToKeys({ select, enter, pressCell, named }, cursor) {
  document.addEventListener("keydown", (event) => {
    const wish = !all("dialog[open]").length && readKey(event, cursor.selected);
    if (!wish || (wish.press && event.target !== cells[cursor.selected])) return;
    event.preventDefault();
    if (wish.cell !== undefined) select(wish.cell, event.shiftKey);
    else if (event.repeat && wish.action !== "undo" && wish.action !== "redo") return;
    else if (wish.press) pressCell(event.shiftKey);
    else if (wish.digit) enter(wish.digit, wish.note);
    else if (wish.action) named[wish.action]();
  });
}

/** @type {(actions: Actions, cursor: Cursor) => void} */
export function listen(actions, cursor) {
  const { select, pressCell, pressKey, named } = actions;
  cells.forEach((node, cell) => {
    // Screen readers focus or click a cell without a pointer.
    const reach = () => cell === cursor.selected || select(cell);
    node.addEventListener("pointerdown", () => select(cell));
    node.addEventListener("focus", reach);
    onPress(node, (note) => {
      reach();
      pressCell(note);
    });
  });
  for (const node of all("[data-digit]")) {
    onPress(node, (note) => pressKey(Number(node.dataset.digit), note));
  }
  byId("erase").addEventListener("click", () => pressKey(0));
  for (const node of all("[data-action]")) {
    node.addEventListener("click", named[node.dataset.action ?? ""]);
  }
  listenToDrags(actions, cursor);
  listenToKeys(actions, cursor);
}
