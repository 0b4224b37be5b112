import assert from "node:assert/strict";
import test from "node:test";

import {
  erase,
  fillCandidates,
  place,
  toggleNote,
} from "../../sudokusite/static/js/board/moves.js";
import { State } from "../../sudokusite/static/js/board/state.js";
import { PUZZLE } from "./puzzle.js";
import { randomGames } from "./random.js";

const noted = () =>
  new State(PUZZLE, [
    { cell: 1, notes: [1, 2] },
    { cell: 2, notes: [2] },
  ]);

test("a digit clears its peers' notes, and one undo brings them back", () => {
  const state = noted();
  const before = state.board;
  state.apply(place(state, 0, 1));
  assert.deepEqual(state.board.notes[1], [2]);
  state.apply({ undo: true });
  assert.deepEqual(state.board, before);
});

test("with clearing off, a digit leaves notes alone", () => {
  assert.deepEqual(place(noted(), 0, 1, false), { cell: 0, digit: 1 });
});

test("a note goes into every cell that lacks it, and then out of all", () => {
  const state = noted();
  state.apply(toggleNote(state, [1, 2, 80], 1));
  assert.deepEqual([1, 2, 80].map((cell) => `${state.board.notes[cell]}`), ["1,2", "1,2", ""]);
  state.apply(toggleNote(state, [1, 2, 80], 1));
  assert.deepEqual(state.board.notes.slice(1, 3), [[2], [2]]);
});

test("a digit that clashes clears no notes", () => {
  assert.deepEqual(place(noted(), 0, 2), { cell: 0, digit: 2 });
});

test("a given takes no digit, note or eraser", () => {
  const state = noted();
  assert.deepEqual(
    [place(state, 80, 1), toggleNote(state, [80], 1), erase(state, [80])],
    [null, null, null],
  );
});

test("candidates are the digits that no peer holds", () => {
  const state = noted();
  state.apply(fillCandidates(state));
  assert.deepEqual(state.board.notes[0], [1, 4, 7]);
  assert.equal(fillCandidates(state), null);
});

test("a new move empties the redo stack", () => {
  const log = [{ cell: 0, digit: 1 }, { undo: true }, { cell: 1, digit: 2 }, { redo: true }];
  assert.deepEqual(new State(PUZZLE, log).board.digits.slice(0, 2), [0, 2]);
});

test("undoing any sequence of moves restores the start, and redoing it the end", () => {
  for (const { moves } of randomGames(100)) {
    const state = new State(PUZZLE, moves);
    const end = structuredClone(state.board);
    const depth = state.past.length;
    for (let step = 0; step < depth; step++) state.apply({ undo: true });
    assert.deepEqual(state.board, new State(PUZZLE).board);
    for (let step = 0; step < depth; step++) state.apply({ redo: true });
    assert.deepEqual(state.board, end);
  }
});
