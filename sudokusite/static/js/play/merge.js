// Joins this tab's unsent moves to a log that another tab or device may have added to.
import { changesOf, difference, differs, History } from "./history.js";

/** @import {Entry, Item, Save} from "./types.js" */

/**
 * @param {Item} item
 * @returns {item is Entry}
 */
export const isEntry = (item) => "t" in item;

/**
 * A tab never repeats a `t`, so this finds a move whose reply was lost.
 * @param {Entry} entry
 */
const identity = (entry) =>
  [entry.t, ...changesOf(entry).map(({ cell, digit, notes }) => [cell, digit, notes])].join(";");

/**
 * Fits unsent items onto a log that may have grown. A cell changed elsewhere keeps that change,
 * except that a digit wins over notes.
 * @type {(puzzle: string, log: Entry[], save: Save) => Item[]}
 */
export function carryOver(puzzle, log, { base, queue }) {
  const arrived = new Set(log.slice(base).map(identity));
  const sent = queue.filter(isEntry).filter((entry) => arrived.has(identity(entry)));
  const unsent = queue.filter((item) => !(isEntry(item) && arrived.has(identity(item))));
  if (base + sent.length >= log.length || !unsent.length) return unsent;

  const mine = new History(puzzle, [...log.slice(0, base), ...sent]);
  const shared = mine.position;
  const theirs = new History(puzzle, log).position;
  // A completed board is the answer, so it wins every cell.
  const solved = unsent.some((item) => !isEntry(item) && item.board);
  /** @type {Item[]} */
  const carried = unsent.flatMap((item) => {
    if (!isEntry(item)) return /** @type {Item[]} */ ([item]);
    // Undo and restart become plain changes, or they would take back the other side's moves.
    const before = mine.position;
    mine.apply(item);
    const changes = difference(before, mine.position).filter(({ cell, digit }) => {
      const changesDigit = digit !== before.digits[cell];
      if (changesDigit) return shared.digits[cell] === theirs.digits[cell];
      return !differs(shared, theirs, cell);
    });
    return changes.length ? [{ changes, t: item.t }] : [];
  });
  if (solved) {
    const merged = new History(puzzle, [...log, ...carried.filter(isEntry)]).position;
    const changes = difference(merged, mine.position);
    const t = Math.max(...[...log.slice(-1), ...unsent.filter(isEntry)].map((entry) => entry.t));
    if (changes.length) carried.splice(-1, 0, { changes, t });
  }
  return carried;
}
