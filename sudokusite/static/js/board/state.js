import { CELLS } from "./grid.js";

/** @import {Board, Change, Move} from "./types.js" */

/** @type {(move: Move) => Change[]} */
export const changesOf = (move) =>
  move.changes ?? (move.cell === undefined ? [] : [/** @type {Change} */ (move)]);

/** @type {(from: Board, to: Board) => Change[]} */
export const difference = (from, to) =>
  CELLS.filter((cell) => differs(from, to, cell)).map((cell) => ({
    cell,
    digit: to.digits[cell],
    notes: to.notes[cell],
  }));

/** @type {(a: Board, b: Board, cell: number) => boolean} */
export const differs = (a, b, cell) =>
  a.digits[cell] !== b.digits[cell] || `${a.notes[cell]}` !== `${b.notes[cell]}`;

/** The board that a log leads to. The server replays by the same rules. */
export class State {
  /** @type {Board[]} */
  past = [];
  /** @type {Board[]} */
  future = [];

  /** @param {string} puzzle @param {Move[]} log */
  constructor(puzzle, log = []) {
    /** @type {Board} */
    this.start = { digits: [...puzzle].map(Number), notes: CELLS.map(() => []) };
    this.board = this.start;
    for (const move of log) this.apply(move);
  }

  /** @param {Move} move */
  apply(move) {
    if (move.undo) return this.#step(this.past, this.future);
    if (move.redo) return this.#step(this.future, this.past);
    const from = move.restart ? this.start : this.board;
    this.past.push(this.board);
    this.future = [];
    this.board = { digits: [...from.digits], notes: [...from.notes] };
    for (const { cell, digit, notes } of changesOf(move)) {
      if (digit !== undefined) this.board.digits[cell] = digit;
      if (notes) this.board.notes[cell] = [...notes].sort();
    }
  }

  /** @param {Board[]} from @param {Board[]} to */
  #step(from, to) {
    const board = from.pop();
    if (!board) return;
    to.push(this.board);
    this.board = board;
  }
}
