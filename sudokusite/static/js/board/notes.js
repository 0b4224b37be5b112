// The board shows that a note is absent. Only the moves that led to it show why.
import { candidatesOf, CELLS } from "./grid.js";

/** @import {Board} from "./types.js" */
/** @import {State} from "./state.js" */

/**
 * The notes that each cell has lost: those that the player or a hint ruled out, and those that a
 * placed digit cleared. Undone moves do not count.
 * @param {State} state
 */
export function lostNotes({ start, past, board }) {
  /** @type {{eliminated: Set<number>, cleared: Set<number>}[]} */
  const lost = CELLS.map(() => ({ eliminated: new Set(), cleared: new Set() }));
  const boards = [...past, board];
  for (let at = 1; at < boards.length; at++) {
    const [earlier = start, before, after] = [boards[at - 2], boards[at - 1], boards[at]];
    const placed = after.digits.some((digit, cell) => digit && digit !== before.digits[cell]);
    const restarted = isBare(after, start);
    for (const cell of CELLS) {
      const [had, has] = [before.notes[cell], after.notes[cell]];
      if (had === has && !restarted) continue;
      const { eliminated, cleared } = lost[cell];
      if (placed) {
        for (const digit of had) cleared.add(digit);
      } else if (!has.length) {
        // A cell whose notes are wiped starts afresh.
        eliminated.clear();
        cleared.clear();
      } else if (`${before.digits}` === `${after.digits}`) {
        const open = candidatesOf(after.digits, cell).filter((digit) => !eliminated.has(digit));
        for (const digit of ruledOut(open, earlier.notes[cell], had, has)) eliminated.add(digit);
      }
      for (const digit of has) {
        eliminated.delete(digit);
        cleared.delete(digit);
      }
    }
  }
  return lost;
}

/**
 * Whether every cell that can have notes has some, as after filling in the candidates.
 * @param {Board} board
 */
export function isFullyNoted({ digits, notes }) {
  const open = CELLS.filter((cell) => !digits[cell] && candidatesOf(digits, cell).length);
  return open.length > 0 && open.every((cell) => notes[cell].length);
}

/** @type {(board: Board, start: Board) => boolean} */
const isBare = ({ digits, notes }, start) =>
  CELLS.every((cell) => !notes[cell].length && digits[cell] === start.digits[cell]);

/**
 * Which of a cell's `open` candidates a move rules out by changing its notes from `had` to `has`.
 * @type {(open: number[], hadEarlier: number[], had: number[], has: number[]) => number[]}
 */
function ruledOut(open, hadEarlier, had, has) {
  const leftOut = open.filter((digit) => !has.includes(digit));
  // Only a hint or filling in writes several notes at once, and both write all that are left.
  if (has.filter((digit) => !had.includes(digit)).length > 1) return leftOut;
  // Among partial notes, one that is written and at once taken back was a slip.
  const partial = open.some((digit) => !had.includes(digit));
  if (partial && `${hadEarlier}` === `${has}`) return [];
  return leftOut.filter((digit) => had.includes(digit));
}
