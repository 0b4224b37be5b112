// Joins this tab's unsent moves to a log that another tab or device may have added to.
import { changesBetween, changesOf, differs, History, sameNotes } from "./history.js";

/** @import {BranchStep, Change, Entry, Item, Position, Save} from "./types.js" */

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
  JSON.stringify([
    entry.t,
    entry.branch,
    changesOf(entry).map((one) => [one.cell, one.digit, one.notes, one.corner, one.colour]),
    changesOf(entry).map((one) => one.eliminated),
  ]);

/**
 * The part of a change that stands although the other side went from `shared` to `theirs`. A cell
 * changed there keeps that change, except that a digit wins over notes. Corner marks and colours
 * yield only to their own kind, so that neither side's marks cost the other a digit or a note.
 * Eliminations are joined digit by digit.
 * @type {(change: Change, mine: Position, shared: Position, theirs: Position) => Change[]}
 */
function whatStands({ cell, digit, notes, eliminated, corner, colour }, mine, shared, theirs) {
  const sameDigit = shared.digits[cell] === theirs.digits[cell];
  /** @type {Change} */
  const kept = { cell };
  if (digit === undefined ? notes && !differs(shared, theirs, cell) : sameDigit) {
    kept.digit = mine.digits[cell];
    kept.notes = mine.notes[cell];
  }
  if (eliminated) {
    const [had, has] = [shared.eliminated[cell], theirs.eliminated[cell]];
    kept.eliminated = [...new Set([...eliminated, ...has])]
      .filter((each) => !had.includes(each) || (eliminated.includes(each) && has.includes(each)))
      .sort();
    // Or the next move that writes these notes would take the elimination back.
    const noted = kept.notes ?? theirs.notes[cell];
    const left = noted.filter((each) => !kept.eliminated?.includes(each));
    if (left.length < noted.length) kept.notes = left;
  }
  if (corner && sameDigit && sameNotes(shared.corner[cell], theirs.corner[cell])) {
    kept.corner = corner;
  }
  if (colour !== undefined && shared.colour[cell] === theirs.colour[cell]) kept.colour = colour;
  return Object.keys(kept).length > 1 ? [kept] : [];
}

/**
 * How a move, which may be an undo, a redo or a restart, began or ended a branch.
 * @type {(before: Position, after: Position) => BranchStep | undefined}
 */
function branchStep(before, after) {
  if (before.checkpoint === after.checkpoint) return undefined;
  if (after.checkpoint) return "start";
  return after.resumes === before.checkpoint ? "back" : "keep";
}

/**
 * Fits unsent items onto a log that may have grown.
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
  const endedElsewhere = theirs.checkpoint ? undefined : shared.checkpoint;
  // A completed board is the answer, so it wins every cell.
  const solved = unsent.some((item) => !isEntry(item) && item.board);
  /** @type {Item[]} */
  const carried = unsent.flatMap((item) => {
    if (!isEntry(item)) return /** @type {Item[]} */ ([item]);
    // Undo and restart become plain changes, or they would take back the other side's moves.
    const before = mine.position;
    mine.apply(item);
    const branch = branchStep(before, mine.position);
    // Where the other side has settled the branch, only what it has not seen is taken back.
    const settled = branch === "back" && before.checkpoint === endedElsewhere;
    const after = settled ? shared : mine.position;
    const changes = changesBetween(before, after).flatMap((change) =>
      whatStands(change, after, shared, theirs),
    );
    if (branch) return [{ changes, branch, t: item.t }];
    return changes.length ? [{ changes, t: item.t }] : [];
  });
  if (solved) {
    const merged = new History(puzzle, [...log, ...carried.filter(isEntry)]).position;
    const changes = changesBetween(merged, mine.position);
    const t = Math.max(...[...log.slice(-1), ...unsent.filter(isEntry)].map((entry) => entry.t));
    if (changes.length) carried.splice(-1, 0, { changes, t });
  }
  return carried;
}
