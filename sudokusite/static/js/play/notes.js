// The board shows that a note is absent. Only the moves that led to it show why.
import { sameNotes } from "./history.js";

/** @import {Position} from "./types.js" */
/** @import {History} from "./history.js" */

/** @typedef {"notes" | "corner"} Kind */

/**
 * The positions in which the digits or this kind of mark changed, but for those of a branch that
 * the player went back from.
 * @type {(history: History, kind: Kind) => Position[]}
 */
function pathOf({ past, position }, kind) {
  /** @type {Position[]} */
  const path = [];
  for (const each of [...past, position]) {
    if (each.resumes) path.length = path.lastIndexOf(each.resumes) + 1;
    path.push(each);
  }
  return path.filter((each, at) => !at || changesAny(path[at - 1], each, kind));
}

/** @type {(before: Position, after: Position, kind: Kind) => boolean} */
const changesAny = (before, after, kind) =>
  before.digits.some(
    (digit, cell) =>
      digit !== after.digits[cell] || !sameNotes(before[kind][cell], after[kind][cell]),
  );

/**
 * The notes that each cell has lost: those that the player or a hint ruled out, and those that a
 * placed digit cleared. Undone moves do not count.
 * @param {History} history
 * @param {Kind} kind Corner marks are lost in the same ways.
 */
export function lostNotes(history, kind = "notes") {
  const { geometry, start } = history;
  /** @type {{eliminated: Set<number>, cleared: Set<number>}[]} */
  const lost = geometry.cells.map(() => ({ eliminated: new Set(), cleared: new Set() }));
  const positions = pathOf(history, kind);
  for (let at = 1; at < positions.length; at++) {
    const earlier = positions[at - 2] ?? start;
    const before = positions[at - 1];
    const after = positions[at];
    const placed = after.digits.some((digit, cell) => digit && digit !== before.digits[cell]);
    const restarted = isAsAtStart(after, start, kind);
    for (const cell of geometry.cells) {
      const had = before[kind][cell];
      const has = after[kind][cell];
      if (had === has && !restarted) continue;
      const { eliminated, cleared } = lost[cell];
      if (placed) {
        for (const digit of had) cleared.add(digit);
      } else if (!has.length) {
        // A cell whose notes are wiped starts afresh.
        eliminated.clear();
        cleared.clear();
      } else if (before.digits.join() === after.digits.join()) {
        const open = geometry
          .candidatesOf(after.digits, cell)
          .filter((digit) => !eliminated.has(digit));
        for (const digit of ruledOut(open, earlier[kind][cell], had, has)) eliminated.add(digit);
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
 * @param {History} history
 */
export function isFullyNoted({ geometry, position }) {
  const { digits, notes } = position;
  const open = geometry.cells.filter(
    (cell) => !digits[cell] && geometry.candidatesOf(digits, cell).length,
  );
  return open.length > 0 && open.every((cell) => notes[cell].length);
}

/** @type {(board: Position, start: Position, kind: Kind) => boolean} */
const isAsAtStart = (board, start, kind) =>
  board.digits.every((digit, cell) => !board[kind][cell].length && digit === start.digits[cell]);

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
  if (partial && sameNotes(hadEarlier, has)) return [];
  return leftOut.filter((digit) => had.includes(digit));
}
