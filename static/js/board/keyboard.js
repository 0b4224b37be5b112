// Input by keyboard, on any layout: moving the selection and typing digits.
import { CLASSIC } from "./geometry.js";

/** @import {Board} from "./board.js" */
/** @typedef {{cell?: number, digit?: number, asNote?: boolean, press?: true}} KeyMeaning */

/**
 * How many rows down and columns right each arrow goes.
 * @type {Record<string, number[] | undefined>}
 */
const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * @param {KeyboardEvent} event
 * @returns {KeyMeaning | null}
 */
function readDigit({ key, code, shiftKey }) {
  const character = key.normalize("NFKC");
  const typesDigit = /^\d$/.test(character);
  const [, keyGroup, printedDigit] = code.match(/^(Digit|Numpad)(\d)$/) ?? [];
  if (!typesDigit && !keyGroup) return null;
  const digit = Number(typesDigit ? character : printedDigit);
  // AZERTY needs Shift to type a digit. On the numpad, Windows hides Shift and sends End or so.
  const asNote = keyGroup === "Numpad" ? shiftKey || !typesDigit : shiftKey && !typesDigit;
  return digit ? { digit, asNote } : { digit };
}

/**
 * What a key means to a board, or null if nothing. The digit 0 erases.
 * @param {KeyboardEvent} event
 * @param {number} cell The selected cell.
 * @returns {KeyMeaning | null}
 */
export function readKey(event, cell, geometry = CLASSIC) {
  const { key } = event;
  const row = geometry.rowOf(cell);
  const column = geometry.columnOf(cell);
  const last = geometry.size - 1;
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Home") return { cell: 0 };
    return key === "End" ? { cell: geometry.cellAt(last, last) } : null;
  }
  const typed = readDigit(event);
  if (typed) return Number(typed.digit) <= geometry.size ? typed : null;
  const arrow = ARROWS[key];
  if (arrow) return { cell: geometry.cellAt(row + arrow[0], column + arrow[1]) };
  if (key === "Home") return { cell: geometry.cellAt(row, 0) };
  if (key === "End") return { cell: geometry.cellAt(row, last) };
  if (key === "Backspace" || key === "Delete") return { digit: 0 };
  return key === "Enter" || key === " " ? { press: true } : null;
}

/** @param {Board} board */
export function keyboardInput(board) {
  const { element, geometry, options, state } = board;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    element.classList.remove("pointed-at");
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !dialog.contains(element)) return;
    const meaning = readKey(event, state.selected, geometry);
    // Off the board, Enter and Space belong to whichever button has the focus.
    if (!meaning || (meaning.press && !element.contains(document.activeElement))) return;
    event.preventDefault();
    if (meaning.cell !== undefined) {
      board.select(meaning.cell, event.shiftKey);
      board.focus();
    } else if (!event.repeat) {
      if (meaning.digit === undefined) options.onPress?.(event.shiftKey);
      else board.enter(meaning.digit, meaning.asNote);
    }
  }

  board.startSelection();
  board.listen(options.keysFrom ?? element, "keydown", onKey);
}
