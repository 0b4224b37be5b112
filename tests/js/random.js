import {
  colourMove,
  cornerMove,
  erase,
  fillCandidates,
  place,
  toggleNote,
} from "../../sudokusite/static/js/play/moves.js";
import { branchMove } from "../../sudokusite/static/js/play/branch-moves.js";
import { History } from "../../sudokusite/static/js/play/history.js";
import { PUZZLE } from "./puzzle.js";

const COMMANDS = ["undo", "undo", "redo", "restart"].map((name) => () => ({ [name]: true }));
const keepNotes = (history, cell, digit) => place(history, cell, digit, false);
const note = (history, cell, digit) => toggleNote(history, [cell], digit);
const noteMany = (history, cell, digit) => toggleNote(history, [cell, cell + 1, cell + 9], digit);
const eraseMany = (history, cell) => erase(history, [cell, cell + 1]);
const corner = (history, cell, digit) => cornerMove(history, [cell, cell + 1, cell + 9], digit);
const colour = (history, cell, digit) => colourMove(history, [cell, cell + 9], digit % 7);
const BRANCH = ["start", "start", "keep", "back"].map((step) => (history) => branchMove(history, step));
const WRITERS = [place, place, keepNotes, note, noteMany, eraseMany, fillCandidates];
const MAKERS = [...WRITERS, corner, corner, colour, colour, ...BRANCH, ...COMMANDS];

/** Seeded games of random moves, some of them aimed at givens. */
export function randomGames(count) {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  return Array.from({ length: count }, () => {
    const history = new History(PUZZLE);
    const moves = [];
    for (let t = 0; t < 90; t++) {
      const move = MAKERS[below(MAKERS.length)](history, below(36), 1 + below(9));
      if (!move) continue;
      history.apply(move);
      moves.push({ ...move, t });
    }
    const { digits, notes, corner, colour } = history.position;
    return { puzzle: PUZZLE, moves, digits, notes, corner, colour };
  });
}
