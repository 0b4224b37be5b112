// Automatic candidates are worked out from the position, and only eliminations are moves. So undo,
// a branch or a merge has nothing to keep up, and the player's own notes wait underneath.
import { colourMove, erase, moveOf, without } from "./moves.js";
import { lostMarks, lostNotes } from "./notes.js";

/** @import {History} from "./history.js" */
/** @import {Move, Position} from "./types.js" */

/**
 * The last answer, since most taps only move the selection.
 * @type {{position?: Position, candidates: number[][]}}
 */
let known = { candidates: [] };

/**
 * For each blank, the digits that fit and that neither the player nor a hint has ruled out.
 * @param {History} history
 */
export function automaticCandidates(history) {
  const { geometry, position } = history;
  if (known.position === position) return known.candidates;
  const candidates = lostNotes(history).map(({ eliminated }, cell) =>
    position.digits[cell]
      ? []
      : geometry.candidatesOf(position.digits, cell).filter((digit) => !eliminated.has(digit)),
  );
  known = { position, candidates };
  return candidates;
}

/**
 * Eliminates a digit from the cells that show it, or brings it back if none does.
 * @type {(history: History, cells: number[], digit: number) => Move | null}
 */
export function toggleCandidate(history, cells, digit) {
  const { geometry, position } = history;
  const { digits, notes, eliminated } = position;
  const lost = lostNotes(history);
  const fitting = cells.filter((cell) => !digits[cell] && !geometry.clashes(digits, cell, digit));
  const showing = fitting.filter((cell) => !lost[cell].eliminated.has(digit));
  // Each list is written whole, since a cell that loses its last note forgets what it ruled out.
  const eliminations = showing.map((cell) => ({
    cell,
    eliminated: [...lost[cell].eliminated, digit].sort(),
    ...(notes[cell].includes(digit) && { notes: without(notes[cell], digit) }),
  }));
  // What the player's own notes rule out comes back only when it is noted again.
  const lostFromNotes = lostMarks(history, "notes");
  const returns = fitting.map((cell) =>
    lostFromNotes[cell].eliminated.has(digit)
      ? { cell, notes: [...without(notes[cell], digit), digit].sort() }
      : { cell, eliminated: without(eliminated[cell], digit) },
  );
  return moveOf(showing.length ? eliminations : returns);
}

/**
 * Takes the cells' digits, or else brings back their candidates and takes their corner marks, or
 * else their colours. The player's own notes are out of sight, so none is lost.
 * @type {(history: History, cells: number[]) => Move | null}
 */
export function eraseAutomatic(history, cells) {
  const { geometry, start, position } = history;
  const { digits, notes, corner } = position;
  const filled = cells.filter((cell) => digits[cell] && !start.digits[cell]);
  if (filled.length) return erase(history, filled);
  const [lost, lostFromNotes] = [lostNotes(history), lostMarks(history, "notes")];
  const changes = cells
    .filter((cell) => !digits[cell] && (lost[cell].eliminated.size || corner[cell].length))
    .map((cell) => {
      const { eliminated } = lostFromNotes[cell];
      const all = new Set([...notes[cell], ...eliminated, ...geometry.candidatesOf(digits, cell)]);
      return {
        cell,
        eliminated: [],
        corner: [],
        ...(eliminated.size && { notes: [...all].sort() }),
      };
    });
  return moveOf(changes) ?? colourMove(history, cells, 0);
}
