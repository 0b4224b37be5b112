// What the player asked for, as a move; null when it would change nothing.
import { CELLS, clashes, DIGITS, PEERS } from "./grid.js";

/** @import {Change, Move} from "./types.js" */
/** @import {State} from "./state.js" */

/** @type {(changes: Change[]) => Move | null} */
const moveOf = (changes) => (changes.length > 1 ? { changes } : (changes[0] ?? null));

/** @type {(notes: number[], digit: number) => number[]} */
const without = (notes, digit) => notes.filter((note) => note !== digit);

/** @type {(state: State, cell: number, digit: number, clearNotes?: boolean) => Move | null} */
export function place({ start, board: { digits, notes } }, cell, digit, clearNotes = true) {
  if (start.digits[cell] || digits[cell] === digit) return null;
  // A clash is probably a slip, so it costs no notes.
  if (!clearNotes || clashes(digits, cell, digit)) return { cell, digit };
  const noted = PEERS[cell].filter((peer) => notes[peer].includes(digit));
  return moveOf([
    notes[cell].length ? { cell, digit, notes: [] } : { cell, digit },
    ...noted.map((peer) => ({ cell: peer, notes: without(notes[peer], digit) })),
  ]);
}

/**
 * Notes a digit in the empty cells, or takes it away if they all have it.
 * @type {(state: State, cells: number[], digit: number) => Move | null}
 */
export function toggleNote({ board: { digits, notes } }, cells, digit) {
  const empty = cells.filter((cell) => !digits[cell]);
  const lacking = empty.filter((cell) => !notes[cell].includes(digit));
  return moveOf(
    lacking.length
      ? lacking.map((cell) => ({ cell, notes: [...notes[cell], digit].sort() }))
      : empty.map((cell) => ({ cell, notes: without(notes[cell], digit) })),
  );
}

/** @type {(state: State, cells: number[]) => Move | null} */
export const erase = ({ start, board: { digits, notes } }, cells) =>
  moveOf(
    cells
      .filter((cell) => !start.digits[cell] && (digits[cell] || notes[cell].length))
      .map((cell) => (digits[cell] ? { cell, digit: 0 } : { cell, notes: [] })),
  );

/** @type {(state: State) => Move | null} */
export const fillCandidates = ({ board: { digits, notes } }) =>
  moveOf(
    CELLS.filter((cell) => !digits[cell])
      .map((cell) => ({ cell, notes: DIGITS.filter((digit) => !clashes(digits, cell, digit)) }))
      .filter((change) => `${change.notes}` !== `${notes[change.cell]}`),
  );
