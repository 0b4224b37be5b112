import {
  colourMove,
  cornerMove,
  erase,
  fillCandidates,
  place,
  toggleNote,
} from "../../static/js/play/moves.js";
import { automaticCandidates, eraseAutomatic, toggleCandidate } from "../../static/js/play/candidates.js";
import { branchMove } from "../../static/js/play/branch-moves.js";
import { geometryOf } from "../../static/js/board/variants.js";
import { History } from "../../static/js/play/history.js";
import { lostNotes } from "../../static/js/play/notes.js";
import { PUZZLE } from "./puzzle.js";

const COMMANDS = ["undo", "undo", "redo", "restart"].map((name) => () => ({ [name]: true }));
const keepNotes = (history, cell, digit) => place(history, cell, digit, false);
const note = (history, cell, digit) => toggleNote(history, [cell], digit);
const under = ({ geometry }, cell) => cell + geometry.size;
const trio = (history, cell) => [cell, cell + 1, under(history, cell)];
const noteMany = (history, cell, digit) => toggleNote(history, trio(history, cell), digit);
const eraseMany = (history, cell) => erase(history, [cell, cell + 1]);
const corner = (history, cell, digit) => cornerMove(history, trio(history, cell), digit);
const colour = (history, cell, digit) => colourMove(history, [cell, under(history, cell)], digit % 7);
const BRANCH = ["start", "start", "keep", "back"].map((step) => (history) => branchMove(history, step));
const eliminate = (history, cell, digit) => toggleCandidate(history, trio(history, cell), digit);
const bringBack = (history, cell) => eraseAutomatic(history, trio(history, cell));
/** As a hint writes a cell's notes, with one candidate left out. */
function noteTheRest(history, cell, digit) {
  const notes = automaticCandidates(history)[cell].filter((each) => each !== digit);
  return notes.length ? { cell, notes } : null;
}
const NOTERS = [note, noteMany, fillCandidates, eliminate, eliminate, eliminate, noteTheRest];
const WRITERS = [place, place, keepNotes, eraseMany, bringBack, ...NOTERS];
const MAKERS = [...WRITERS, corner, corner, colour, colour, ...BRANCH, ...COMMANDS];

function seeded(seed = 1) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

/** Seeded games of random moves, some of them aimed at givens. */
export function randomGames(count, puzzle = PUZZLE, shape = { variant: "classic" }) {
  const geometry = geometryOf(shape);
  const { size } = geometry;
  const below = seeded();
  return Array.from({ length: count }, () => {
    const history = new History(puzzle, [], geometry);
    const moves = [];
    for (let t = 0; t < 90; t++) {
      const move = MAKERS[below(MAKERS.length)](history, below(Math.min(4, size - 1) * size), 1 + below(size));
      if (!move) continue;
      history.apply(move);
      moves.push({ ...move, t });
    }
    const { digits, notes, eliminated, corner, colour } = history.position;
    const candidates = automaticCandidates(history);
    return { puzzle, moves, digits, notes, eliminated, candidates, corner, colour };
  });
}

/** Seeded runs of taps on the candidates 1, 4 and 7 of two cells, so that many are taken back. */
export function randomNoting(count) {
  const both = (history, _, digit) => toggleNote(history, [0, 3], digit);
  const wipe = (history, cell) => erase(history, [cell]);
  const makers = [...Array(12).fill(note), both, both, wipe, corner, fillCandidates, ...BRANCH, ...COMMANDS];
  const below = seeded();
  return Array.from({ length: count }, () => {
    const history = new History(PUZZLE);
    const moves = [];
    for (let t = 0; t < 20; t++) {
      const move = makers[below(makers.length)](history, 3 * below(2), 1 + 3 * below(3));
      if (!move) continue;
      history.apply(move);
      moves.push(move);
    }
    const eliminated = lostNotes(history).flatMap((lost, cell) =>
      [...lost.eliminated].sort().map((digit) => [cell, digit]),
    );
    return { puzzle: PUZZLE, moves, eliminated };
  });
}
