// Input by finger, pen or mouse: a tap, a hold, and a drag or clicks over several cells.
import { afterPaint } from "../lib/after-paint.js";
import { onTap } from "./taps.js";

/** @import {Board} from "./board.js" */
/** @import {Geometry} from "./geometry.js" */
/** @typedef {{x: number, y: number}} Spot A place on the board, in cells from its top left. */

/** A thumb that rolls less than this part of a cell is still tapping. */
const SHORTEST_DRAG = 0.4;
const SAMPLES_PER_CELL = 8;

/**
 * The cells that a stroke crosses. A slanting one skips those whose corner it only clips.
 * @param {Geometry} geometry
 * @param {Spot} from
 * @param {Spot} to
 */
function cellsCrossed(geometry, from, to) {
  const across = to.x - from.x;
  const down = to.y - from.y;
  const length = Math.hypot(across, down);

  /**
   * Along an axis on which the stroke travels, only the middle of a cell counts.
   * @param {number} position
   * @param {number} travel
   */
  function isInCell(position, travel) {
    const margin = Math.abs(travel) > length / 3 ? 0.35 : 0.5;
    const isOnBoard = position >= 0 && position < geometry.size;
    return isOnBoard && Math.abs((position % 1) - 0.5) <= margin;
  }

  const cells = [];
  const samples = Math.ceil(length * SAMPLES_PER_CELL);
  for (let sample = 1; sample <= samples; sample++) {
    const x = from.x + (across * sample) / samples;
    const y = from.y + (down * sample) / samples;
    if (isInCell(x, across) && isInCell(y, down)) {
      cells.push(geometry.cellAt(Math.floor(y), Math.floor(x)));
    }
  }
  return cells;
}

/** @param {Board} board */
export function pointerInput(board) {
  const { element, geometry, options, state } = board;
  const hasFocus = () => element.contains(document.activeElement);
  // By the time of the paint, the player may have moved on to a button.
  const moveFocus = () => hasFocus() && board.focus();
  /**
   * The last event that counted in the press under way.
   * @type {PointerEvent | null}
   */
  let last = null;
  /** Whether the press under way only adds to the selection, as it does with Ctrl, Cmd or Shift. */
  let adding = false;

  /**
   * Screen readers focus or click a cell without a pointer.
   * @param {EventTarget | null} node
   */
  function follow(node) {
    const cell = board.cells.indexOf(/** @type {HTMLElement} */ (node));
    if (cell < 0 || cell === state.selected) return;
    board.select(cell);
    board.focus();
  }

  /**
   * @param {PointerEvent} event
   * @returns {Spot}
   */
  function spotOf({ clientX, clientY }) {
    const box = element.getBoundingClientRect();
    const border = element.clientLeft;
    const cellWidth = (box.width - 2 * border) / geometry.size;
    return { x: (clientX - box.x - border) / cellWidth, y: (clientY - box.y - border) / cellWidth };
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (last?.pointerId !== event.pointerId) return;
    const from = spotOf(last);
    const to = spotOf(event);
    if (Math.hypot(to.x - from.x, to.y - from.y) < SHORTEST_DRAG) return;
    last = event;
    for (const cell of cellsCrossed(geometry, from, to)) {
      if (state.selection.includes(cell)) continue;
      callOffTap();
      board.select(cell, true);
      afterPaint(moveFocus);
    }
  }

  /** @param {PointerEvent} event */
  function endPress({ type, pointerId }) {
    if (last?.pointerId !== pointerId) return;
    last = null;
    if (type === "pointerup" && !adding && state.selection.length > 1) options.onDragEnd?.();
  }

  /** @type {(node: HTMLElement, asNote: boolean) => void} */
  function press(node, asNote) {
    follow(node);
    options.onPress?.(asNote);
  }

  board.startSelection();
  const callOffTap = onTap(element, "[role=gridcell]", press, { signal: board.signal });
  board.listen(element, "focusin", (event) => follow(event.target));
  // The browser would focus a cell that a click has just taken out, and so select it again.
  board.listen(element, "mousedown", (event) => {
    if (adding) event.preventDefault();
  });
  board.listen(element, "pointerdown", (event) => {
    const cell = board.cells.indexOf(/** @type {HTMLElement} */ (event.target));
    if (cell < 0) return;
    // A second finger on the board is the start of a pinch.
    if (last && last.pointerId !== event.pointerId) return callOffTap();
    element.classList.add("pointed-at");
    adding = event.ctrlKey || event.metaKey || (event.shiftKey && !state.shiftNotes);
    if (adding) {
      callOffTap();
      board.toggleSelected(cell);
    } else {
      board.select(cell);
    }
    // Moving the focus costs a layout. A key may come first, though, and has to find this board.
    if (hasFocus()) afterPaint(moveFocus);
    else board.focus();
    if (!event.button) last = event;
  });
  // A mouse may leave the board before it is released.
  board.listen(window, "pointermove", drag);
  board.listen(window, "pointerup", endPress);
  board.listen(window, "pointercancel", endPress);
}
