// What the player asked for, as a move; null when it would change nothing.
import { sameNotes } from "./history.js";
import { isFullyNoted, lostNotes } from "./notes.js";

/** @import {Position, Change, Move} from "./types.js" */
/** @import {History} from "./history.js" */

/** @type {(changes: Change[]) => Move | null} */
const moveOf = (changes) => (changes.length > 1 ? { changes } : (changes[0] ?? null));

/** @type {(notes: number[], digit: number) => number[]} */
const without = (notes, digit) => notes.filter((note) => note !== digit);

/**
 * The move between two positions. It names only what differs.
 * @type {(from: Position, to: Position) => Move | null}
 */
function moveBetween(from, to) {
  /** @type {Change[]} */
  const changes = [];
  for (const cell of from.digits.keys()) {
    /** @type {Change} */
    const change = { cell };
    if (to.digits[cell] !== from.digits[cell]) change.digit = to.digits[cell];
    if (!sameNotes(to.notes[cell], from.notes[cell])) change.notes = to.notes[cell];
    if ("digit" in change || "notes" in change) changes.push(change);
  }
  return moveOf(changes);
}

/**
 * A copy of the position without the digits of these cells. The notes that those digits cleared are
 * back, except where another digit now rules them out. Among full notes, so are those that they
 * kept from being written.
 * @type {(history: History, cells: number[]) => Position}
 */
function withoutDigits(history, cells) {
  const { geometry, position } = history;
  const filled = cells.filter((cell) => position.digits[cell]);
  const digits = position.digits.map((digit, cell) => (filled.includes(cell) ? 0 : digit));
  const notes = [...position.notes];
  if (!filled.length) return { digits, notes };
  const fullyNoted = isFullyNoted(history);
  lostNotes(history).forEach(({ cleared, eliminated }, cell) => {
    if (digits[cell]) return;
    const freed = geometry
      .candidatesOf(digits, cell)
      .filter((digit) => position.digits[cell] || geometry.clashes(position.digits, cell, digit));
    const back = freed.filter((digit) =>
      fullyNoted ? !eliminated.has(digit) : cleared.has(digit),
    );
    notes[cell] = [...new Set([...notes[cell], ...back])].sort();
  });
  return { digits, notes };
}

/** @type {(history: History, cell: number, digit: number, clearNotes?: boolean) => Move | null} */
export function place(history, cell, digit, clearNotes = true) {
  const { geometry, start, position } = history;
  if (start.digits[cell] || position.digits[cell] === digit) return null;
  const { digits, notes } = withoutDigits(history, [cell]);
  digits[cell] = digit;
  notes[cell] = position.notes[cell];
  // A clash is probably a slip, so it costs no notes.
  if (clearNotes && !geometry.clashes(digits, cell)) {
    notes[cell] = [];
    for (const peer of geometry.peers[cell]) notes[peer] = without(notes[peer], digit);
  }
  return moveBetween(position, { digits, notes });
}

/**
 * Notes a digit in the empty cells, or takes it away if they all have it.
 * @type {(history: History, cells: number[], digit: number) => Move | null}
 */
export function toggleNote(history, cells, digit) {
  const { digits, notes } = history.position;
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
 * @type {(history: History, cells: number[]) => Move | null}
 */
export function erase(history, cells) {
  const own = cells.filter((cell) => !history.start.digits[cell]);
  const after = withoutDigits(history, own);
  for (const cell of own) {
    if (!history.position.digits[cell]) after.notes[cell] = [];
  }
  return moveBetween(history.position, after);
}

/**
 * Notes every candidate that has not been eliminated, so partial notes are completed.
 * @type {(history: History) => Move | null}
 */
export function fillCandidates(history) {
  const { geometry } = history;
  const { digits, notes } = history.position;
  const filled = lostNotes(history).map(({ eliminated }, cell) => {
    if (digits[cell]) return notes[cell];
    const candidates = geometry.candidatesOf(digits, cell);
    const left = candidates.filter((digit) => !eliminated.has(digit));
    return left.length ? left : candidates;
  });
  return moveBetween(history.position, { digits, notes: filled });
}
