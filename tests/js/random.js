import {
  erase,
  fillCandidates,
  place,
  toggleNote,
} from "../../sudokusite/static/js/board/moves.js";
import { State } from "../../sudokusite/static/js/board/state.js";
import { PUZZLE } from "./puzzle.js";

const COMMANDS = ["undo", "undo", "redo", "restart"].map((name) => () => ({ [name]: true }));
const keepNotes = (state, cell, digit) => place(state, cell, digit, false);
const note = (state, cell, digit) => toggleNote(state, [cell], digit);
const noteMany = (state, cell, digit) => toggleNote(state, [cell, cell + 1, cell + 9], digit);
const eraseMany = (state, cell) => erase(state, [cell, cell + 1]);
const MAKERS = [place, place, keepNotes, note, noteMany, eraseMany, fillCandidates, ...COMMANDS];

/** Seeded games of random moves, some of them aimed at givens. */
export function randomGames(count) {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  return Array.from({ length: count }, () => {
    const state = new State(PUZZLE);
    const moves = [];
    for (let t = 0; t < 60; t++) {
      const move = MAKERS[below(MAKERS.length)](state, below(36), 1 + below(9));
      if (!move) continue;
      state.apply(move);
      moves.push({ ...move, t });
    }
    return { puzzle: PUZZLE, moves, ...state.board };
  });
}
