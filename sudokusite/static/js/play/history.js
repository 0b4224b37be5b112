// A position is the digits and notes of every cell. A move leads from one position to the next.
import { CLASSIC } from "../board/geometry.js";

/** @import {Position, Change, Move} from "./types.js" */

/**
 * A move with one change may be that change itself.
 * @param {Move} move
 * @returns {Change[]}
 */
export function changesOf(move) {
  if (move.changes) return move.changes;
  return move.cell === undefined ? [] : [/** @type {Change} */ (move)];
}

/**
 * Positions share the lists of notes that a move left alone, so most answers are quick.
 * @param {number[]} some
 * @param {number[]} others
 */
export const sameNotes = (some, others) => some === others || some.join() === others.join();

/**
 * @param {Position} one
 * @param {Position} other
 * @param {number} cell
 */
export function differs(one, other, cell) {
  return one.digits[cell] !== other.digits[cell] || !sameNotes(one.notes[cell], other.notes[cell]);
}

/**
 * The whole content of each cell that differs.
 * @param {Position} from
 * @param {Position} to
 * @returns {Change[]}
 */
export function difference(from, to) {
  const changed = [...to.digits.keys()].filter((cell) => differs(from, to, cell));
  return changed.map((cell) => ({ cell, digit: to.digits[cell], notes: to.notes[cell] }));
}

/**
 * The position that a log leads to, and those that undo and redo reach.
 * The server replays by the same rules.
 */
export class History {
  /** @type {Position[]} */
  past = [];
  /** @type {Position[]} */
  future = [];

  /**
   * @param {string} puzzle
   * @param {Move[]} log
   */
  constructor(puzzle, log = [], geometry = CLASSIC) {
    this.geometry = geometry;
    /** @type {Position} */
    this.start = { digits: [...puzzle].map(Number), notes: geometry.cells.map(() => []) };
    this.position = this.start;
    for (const move of log) this.apply(move);
  }

  /** @param {Move} move */
  apply(move) {
    if (move.undo) return this.#step(this.past, this.future);
    if (move.redo) return this.#step(this.future, this.past);
    const from = move.restart ? this.start : this.position;
    this.past.push(this.position);
    this.future = [];
    this.position = { digits: [...from.digits], notes: [...from.notes] };
    for (const { cell, digit, notes } of changesOf(move)) {
      if (digit !== undefined) this.position.digits[cell] = digit;
      if (notes) this.position.notes[cell] = [...notes].sort();
    }
  }

  /**
   * @param {Position[]} from
   * @param {Position[]} to
   */
  #step(from, to) {
    const position = from.pop();
    if (!position) return;
    to.push(this.position);
    this.position = position;
  }
}
