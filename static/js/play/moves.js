// What the player asked for, as a move; null when it would change nothing.
import { changesBetween, changesOf } from "./history.js";
import { isFullyNoted, lostMarks, lostNotes } from "./notes.js";

/** @import {Position, Change, Move} from "./types.js" */
/** @import {History} from "./history.js" */

/** @type {(changes: Change[]) => Move | null} */
export const moveOf = (changes) => (changes.length > 1 ? { changes } : (changes[0] ?? null));

/** @type {(notes: number[], digit: number) => number[]} */
export const without = (notes, digit) => notes.filter((note) => note !== digit);

/** @type {(from: Position, to: Position) => Move | null} */
const moveBetween = (from, to) => moveOf(changesBetween(from, to));

/**
 * A copy of the position without the digits of these cells. The notes and corner marks that those
 * digits cleared are back, except where another digit now rules them out. Among full notes, so are
 * those that they kept from being written.
 * @type {(history: History, cells: number[]) => Position}
 */
function withoutDigits(history, cells) {
  const { geometry, position } = history;
  const filled = cells.filter((cell) => position.digits[cell]);
  const digits = position.digits.map((digit, cell) => (filled.includes(cell) ? 0 : digit));
  const notes = [...position.notes];
  const corner = [...position.corner];
  const after = { ...position, digits, notes, corner };
  if (!filled.length) return after;
  const lostCorners = lostMarks(history, "corner");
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
    const cornersBack = freed.filter((digit) => lostCorners[cell].cleared.has(digit));
    corner[cell] = [...new Set([...corner[cell], ...cornersBack])].sort();
  });
  return after;
}

/** @type {(history: History, cell: number, digit: number, clearNotes?: boolean) => Move | null} */
export function place(history, cell, digit, clearNotes = true) {
  const { geometry, start, position } = history;
  if (start.digits[cell] || position.digits[cell] === digit) return null;
  const after = withoutDigits(history, [cell]);
  const { digits } = after;
  digits[cell] = digit;
  after.notes[cell] = position.notes[cell];
  after.corner[cell] = position.corner[cell];
  // A clash is probably a slip, so it costs no marks.
  if (clearNotes && !geometry.clashes(digits, cell)) {
    for (const marks of [after.notes, after.corner]) {
      marks[cell] = [];
      for (const peer of geometry.peers[cell]) marks[peer] = without(marks[peer], digit);
    }
  }
  return moveBetween(position, after);
}

/**
 * Marks a digit in the empty cells, or takes it away if they all have it.
 * @type {(position: Position, kind: "notes" | "corner", cells: number[], digit: number) => Move | null}
 */
function toggle(position, kind, cells, digit) {
  const marks = position[kind];
  const empty = cells.filter((cell) => !position.digits[cell]);
  const lacking = empty.filter((cell) => !marks[cell].includes(digit));
  return moveOf(
    lacking.length
      ? lacking.map((cell) => ({ cell, [kind]: [...marks[cell], digit].sort() }))
      : empty.map((cell) => ({ cell, [kind]: without(marks[cell], digit) })),
  );
}

/** @type {(history: History, cells: number[], digit: number) => Move | null} */
export const toggleNote = ({ position }, cells, digit) => toggle(position, "notes", cells, digit);

/** @type {(history: History, cells: number[], digit: number) => Move | null} */
export const cornerMove = ({ position }, cells, digit) => toggle(position, "corner", cells, digit);

/**
 * Colours the cells, givens too, or takes the colour away if they all have it. So does colour 0.
 * @type {(history: History, cells: number[], colour: number) => Move | null}
 */
export function colourMove({ position }, cells, colour) {
  const wanted = cells.every((cell) => position.colour[cell] === colour) ? 0 : colour;
  const others = cells.filter((cell) => position.colour[cell] !== wanted);
  return moveOf(others.map((cell) => ({ cell, colour: wanted })));
}

/**
 * Takes each cell's digit, or its notes, eliminations and corner marks if it has no digit. Colours
 * go last, when none of the cells has anything else to take.
 * @type {(history: History, cells: number[]) => Move | null}
 */
export function erase(history, cells) {
  const own = cells.filter((cell) => !history.start.digits[cell]);
  const after = withoutDigits(history, own);
  after.eliminated = [...after.eliminated];
  for (const cell of own) {
    if (history.position.digits[cell]) continue;
    after.notes[cell] = after.eliminated[cell] = after.corner[cell] = [];
  }
  return moveBetween(history.position, after) ?? colourMove(history, cells, 0);
}

/**
 * A hint's changes, and what their digit does to corner marks, which hints know nothing of.
 * @type {(history: History, changes: Change[], clearNotes: boolean) => Move}
 */
export function hintMove(history, changes, clearNotes) {
  const { cell = 0, digit } = changes.find((change) => "digit" in change) ?? {};
  if (digit === undefined) return { changes };
  // The server may not have the setting yet.
  if (digit && !clearNotes) return { changes: [{ cell, digit }] };
  const byHand = digit ? place(history, cell, digit) : erase(history, [cell]);
  const byCell = new Map(changes.map((change) => [change.cell, change]));
  for (const { cell, corner } of changesOf(byHand ?? {})) {
    if (corner) byCell.set(cell, { ...byCell.get(cell), cell, corner });
  }
  return { changes: [...byCell.values()] };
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
  return moveBetween(history.position, { ...history.position, notes: filled });
}
