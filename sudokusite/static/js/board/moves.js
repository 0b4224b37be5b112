// What the player asked for, as a move; null when it would change nothing.
import { CELLS, clashes, DIGITS, PEERS } from "./grid.js";

/** @import {Change, Move} from "./types.js" */
/** @import {State} from "./state.js" */

/** @type {(changes: Change[]) => Move | null} */
const moveOf = (changes) => (changes.length > 1 ? { changes } : (changes[0] ?? null));

/** @type {(notes: number[], digit: number) => number[]} */
const without = (notes, digit) => notes.filter((note) => note !== digit);

/** @type {(state: State, cell: number, digit: number) => Move | null} */
export function place({ start, board: { digits, notes } }, cell, digit) {
  if (start.digits[cell] || digits[cell] === digit) return null;
  // A clash is probably a slip, so it costs no notes.
  if (clashes(digits, cell, digit)) return { cell, digit };
  const noted = PEERS[cell].filter((peer) => notes[peer].includes(digit));
  return moveOf([
    notes[cell].length ? { cell, digit, notes: [] } : { cell, digit },
    ...noted.map((peer) => ({ cell: peer, notes: without(notes[peer], digit) })),
  ]);
}

/** @type {(state: State, cell: number, digit: number) => Move | null} */
export function toggleNote({ board }, cell, digit) {
  if (board.digits[cell]) return null;
  const notes = board.notes[cell];
  return { cell, notes: notes.includes(digit) ? without(notes, digit) : [...notes, digit].sort() };
}

/** @type {(state: State, cell: number) => Move | null} */
export function erase({ start, board }, cell) {
  if (start.digits[cell]) return null;
  if (board.digits[cell]) return { cell, digit: 0 };
  return board.notes[cell].length ? { cell, notes: [] } : null;
}

/** @type {(state: State) => Move | null} */
export const fillCandidates = ({ board: { digits, notes } }) =>
  moveOf(
    CELLS.filter((cell) => !digits[cell])
      .map((cell) => ({ cell, notes: DIGITS.filter((digit) => !clashes(digits, cell, digit)) }))
      .filter((change) => `${change.notes}` !== `${notes[change.cell]}`),
  );
