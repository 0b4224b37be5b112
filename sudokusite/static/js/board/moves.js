// What the player asked for, as a move; null when it would change nothing.
import { candidatesOf, CELLS, clashes, PEERS } from "./grid.js";
import { isFullyNoted, lostNotes } from "./notes.js";

/** @import {Board, Change, Move} from "./types.js" */
/** @import {State} from "./state.js" */

/** @type {(changes: Change[]) => Move | null} */
const moveOf = (changes) => (changes.length > 1 ? { changes } : (changes[0] ?? null));

/** @type {(notes: number[], digit: number) => number[]} */
const without = (notes, digit) => notes.filter((note) => note !== digit);

/**
 * The move between two boards. It names only what differs.
 * @type {(from: Board, to: Board) => Move | null}
 */
function moveBetween(from, to) {
  /** @type {Change[]} */
  const changes = [];
  for (const cell of CELLS) {
    /** @type {Change} */
    const change = { cell };
    if (to.digits[cell] !== from.digits[cell]) change.digit = to.digits[cell];
    if (`${to.notes[cell]}` !== `${from.notes[cell]}`) change.notes = to.notes[cell];
    if ("digit" in change || "notes" in change) changes.push(change);
  }
  return moveOf(changes);
}

/**
 * A copy of the board without the digits of these cells. The notes that those digits cleared are
 * back, except where another digit now rules them out. Among full notes, so are those that they
 * kept from being written.
 * @type {(state: State, cells: number[]) => Board}
 */
function lift(state, cells) {
  const { board } = state;
  const filled = cells.filter((cell) => board.digits[cell]);
  const digits = board.digits.map((digit, cell) => (filled.includes(cell) ? 0 : digit));
  const notes = [...board.notes];
  if (!filled.length) return { digits, notes };
  const fullyNoted = isFullyNoted(board);
  lostNotes(state).forEach(({ cleared, eliminated }, cell) => {
    if (digits[cell]) return;
    const freed = candidatesOf(digits, cell).filter(
      (digit) => board.digits[cell] || clashes(board.digits, cell, digit),
    );
    const back = freed.filter((digit) => (fullyNoted ? !eliminated.has(digit) : cleared.has(digit)));
    notes[cell] = [...new Set([...notes[cell], ...back])].sort();
  });
  return { digits, notes };
}

/** @type {(state: State, cell: number, digit: number, clearNotes?: boolean) => Move | null} */
export function place(state, cell, digit, clearNotes = true) {
  const { start, board } = state;
  if (start.digits[cell] || board.digits[cell] === digit) return null;
  const { digits, notes } = lift(state, [cell]);
  digits[cell] = digit;
  notes[cell] = board.notes[cell];
  // A clash is probably a slip, so it costs no notes.
  if (clearNotes && !clashes(digits, cell)) {
    notes[cell] = [];
    for (const peer of PEERS[cell]) notes[peer] = without(notes[peer], digit);
  }
  return moveBetween(board, { digits, notes });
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

/**
 * Takes each cell's digit, or its notes if it has no digit.
 * @type {(state: State, cells: number[]) => Move | null}
 */
export function erase(state, cells) {
  const own = cells.filter((cell) => !state.start.digits[cell]);
  const after = lift(state, own);
  for (const cell of own) {
    if (!state.board.digits[cell]) after.notes[cell] = [];
  }
  return moveBetween(state.board, after);
}

/**
 * Notes every candidate that has not been eliminated, so partial notes are completed.
 * @type {(state: State) => Move | null}
 */
export function fillCandidates(state) {
  const { digits, notes } = state.board;
  const filled = lostNotes(state).map(({ eliminated }, cell) => {
    if (digits[cell]) return notes[cell];
    const candidates = candidatesOf(digits, cell);
    const left = candidates.filter((digit) => !eliminated.has(digit));
    return left.length ? left : candidates;
  });
  return moveBetween(state.board, { digits, notes: filled });
}
