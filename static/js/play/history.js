// A position is the digits and marks of every cell. A move leads from one position to the next.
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
 * Whether the cell's digit or notes differ.
 * @param {Position} one
 * @param {Position} other
 * @param {number} cell
 */
export function differs(one, other, cell) {
  return one.digits[cell] !== other.digits[cell] || !sameNotes(one.notes[cell], other.notes[cell]);
}

/**
 * The changes that lead from one position to another. They name only what differs.
 * @type {(from: Position, to: Position) => Change[]}
 */
export function changesBetween(from, to) {
  const changes = [];
  for (const cell of from.digits.keys()) {
    /** @type {Change} */
    const change = { cell };
    if (to.digits[cell] !== from.digits[cell]) change.digit = to.digits[cell];
    if (!sameNotes(to.notes[cell], from.notes[cell])) change.notes = to.notes[cell];
    if (!sameNotes(to.eliminated[cell], from.eliminated[cell])) {
      change.eliminated = to.eliminated[cell];
    }
    if (!sameNotes(to.corner[cell], from.corner[cell])) change.corner = to.corner[cell];
    if (to.colour[cell] !== from.colour[cell]) change.colour = to.colour[cell];
    if (Object.keys(change).length > 1) changes.push(change);
  }
  return changes;
}

/**
 * The list with each value that the changes give for a field. It is the same list if they give none.
 * @template T
 * @param {T[]} list
 * @param {Change[]} changes
 * @param {keyof Change} field
 */
function changed(list, changes, field) {
  let copy = list;
  for (const change of changes) {
    const value = change[field];
    if (value === undefined) continue;
    if (copy === list) copy = [...list];
    copy[change.cell] = /** @type {T} */ (Array.isArray(value) ? [...value].sort() : value);
  }
  return copy;
}

/**
 * Noting a digit takes back its elimination.
 * @type {(before: number[][], changes: Change[]) => number[][]}
 */
function eliminatedAfter(before, changes) {
  let after = before;
  for (const { cell, notes = [], eliminated = after[cell] } of changes) {
    const left = eliminated.filter((digit) => !notes.includes(digit));
    if (!sameNotes(left, after[cell])) {
      after = changed(after, [{ cell, eliminated: left }], "eliminated");
    }
  }
  return after;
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
    const digits = [...puzzle].map(Number);
    /** @type {Position} */
    this.start = {
      digits,
      notes: digits.map(() => []),
      eliminated: digits.map(() => []),
      corner: digits.map(() => []),
      colour: digits.map(() => 0),
    };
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
    const changes = changesOf(move);
    this.position = {
      digits: changed(from.digits, changes, "digit"),
      notes: changed(from.notes, changes, "notes"),
      eliminated: eliminatedAfter(from.eliminated, changes),
      corner: changed(from.corner, changes, "corner"),
      colour: changed(from.colour, changes, "colour"),
    };
    // The checkpoint is part of the position, so undo, redo and restart need no rule for it.
    if (move.branch === "start") this.position.checkpoint = from;
    else if (move.branch === "back") this.position.resumes = from.checkpoint;
    else if (!move.branch && from.checkpoint) this.position.checkpoint = from.checkpoint;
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
