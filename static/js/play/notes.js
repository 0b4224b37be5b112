// The board shows that a note is absent. Only the moves that led to it show why.
import { sameNotes } from "./history.js";

/** @import {Position} from "./types.js" */
/** @import {History} from "./history.js" */

/** @typedef {"notes" | "corner"} Kind */

/**
 * The positions in which the digits or this kind of mark changed, but for slips and those of a
 * branch that the player went back from.
 * @type {(history: History, kind: Kind) => Position[]}
 */
function pathOf({ past, position }, kind) {
  /** @type {Position[]} */
  const path = [];
  for (const each of [...past, position]) {
    if (each.resumes) path.length = path.lastIndexOf(each.resumes) + 1;
    path.push(each);
  }
  const kept = path.splice(0, 1);
  for (const each of path) {
    if (kept.length > 1 && isSlip([...kept.slice(-2), each], kind)) kept.pop();
    if (changesAny(kept[kept.length - 1], each, kind)) kept.push(each);
  }
  return kept;
}

/**
 * A note that the next move takes back was a slip, and counts as never written.
 * solves/hints.py holds the server's twin of this rule.
 * @type {(positions: Position[], kind: Kind) => boolean}
 */
function isSlip([before, during, after], kind) {
  const written = new Set();
  for (const [cell, digit] of during.digits.entries()) {
    if (digit !== before.digits[cell] || digit !== after.digits[cell]) return false;
    const had = before[kind][cell];
    const has = during[kind][cell];
    if (had === has) continue;
    const added = has.filter((note) => !had.includes(note));
    const stays = added.some((note) => after[kind][cell].includes(note));
    if (stays || had.length + added.length > has.length) return false;
    for (const note of added) written.add(note);
  }
  // Filling in the candidates writes several digits, and a tap only one.
  return written.size === 1;
}

/** @type {(before: Position, after: Position, kind: Kind) => boolean} */
const changesAny = (before, after, kind) =>
  before.digits.some(
    (digit, cell) =>
      digit !== after.digits[cell] || !sameNotes(before[kind][cell], after[kind][cell]),
  );

/**
 * The marks that each cell has lost: those that the player or a hint ruled out, and those that a
 * placed digit cleared. Undone moves do not count.
 * @param {History} history
 * @param {Kind} kind Notes and corner marks are lost in the same ways.
 */
export function lostMarks(history, kind) {
  const { geometry, start, position } = history;
  /** @type {{eliminated: Set<number>, cleared: Set<number>}[]} */
  const lost = geometry.cells.map(() => ({ eliminated: new Set(), cleared: new Set() }));
  // The list of marks is the first one until a move writes one, and many games never do.
  const positions = position[kind] === start[kind] ? [] : pathOf(history, kind);
  for (let at = 1; at < positions.length; at++) {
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
        for (const digit of ruledOut(open, had, has)) eliminated.add(digit);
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
 * The notes that each cell has lost, and what was taken out of its automatic candidates.
 * @param {History} history
 */
export function lostNotes(history) {
  const lost = lostMarks(history, "notes");
  lost.forEach(({ eliminated, cleared }, cell) => {
    for (const digit of history.position.eliminated[cell]) {
      eliminated.add(digit);
      cleared.delete(digit);
    }
  });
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
 * @type {(open: number[], had: number[], has: number[]) => number[]}
 */
function ruledOut(open, had, has) {
  const leftOut = open.filter((digit) => !has.includes(digit));
  // Only a hint or filling in writes several notes at once, and both write all that are left.
  if (has.filter((digit) => !had.includes(digit)).length > 1) return leftOut;
  return leftOut.filter((digit) => had.includes(digit));
}
