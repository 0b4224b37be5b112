import assert from "node:assert/strict";
import test from "node:test";

import { erase, fillCandidates, place, toggleNote } from "../../static/js/play/moves.js";
import { History } from "../../static/js/play/history.js";
import { PUZZLE } from "./puzzle.js";
import { randomGames } from "./random.js";

const noted = () =>
  new History(PUZZLE, [
    { cell: 1, notes: [1, 2] },
    { cell: 2, notes: [2] },
  ]);

test("a digit clears its peers' notes, and one undo brings them back", () => {
  const history = noted();
  const before = history.position;
  history.apply(place(history, 0, 1));
  assert.deepEqual(history.position.notes[1], [2]);
  history.apply({ undo: true });
  assert.deepEqual(history.position, before);
});

test("with clearing off, a digit leaves notes alone", () => {
  assert.deepEqual(place(noted(), 0, 1, false), { cell: 0, digit: 1 });
});

test("a note goes into every cell that lacks it, and then out of all", () => {
  const history = noted();
  history.apply(toggleNote(history, [1, 2, 80], 1));
  assert.deepEqual(
    [1, 2, 80].map((cell) => `${history.position.notes[cell]}`),
    ["1,2", "1,2", ""],
  );
  history.apply(toggleNote(history, [1, 2, 80], 1));
  assert.deepEqual(history.position.notes.slice(1, 3), [[2], [2]]);
});

test("a digit that clashes clears no notes", () => {
  assert.deepEqual(place(noted(), 0, 2), { cell: 0, digit: 2 });
});

test("a given takes no digit, note or eraser", () => {
  const history = noted();
  assert.deepEqual(
    [place(history, 80, 1), toggleNote(history, [80], 1), erase(history, [80])],
    [null, null, null],
  );
});

test("candidates are the digits that no peer holds", () => {
  const history = noted();
  history.apply(fillCandidates(history));
  assert.deepEqual(history.position.notes[0], [1, 4, 7]);
  assert.equal(fillCandidates(history), null);
});

test("a new move empties the redo stack", () => {
  const log = [{ cell: 0, digit: 1 }, { undo: true }, { cell: 1, digit: 2 }, { redo: true }];
  assert.deepEqual(new History(PUZZLE, log).position.digits.slice(0, 2), [0, 2]);
});

test("undoing any sequence of moves restores the start, and redoing it the end", () => {
  for (const { moves } of randomGames(100)) {
    const history = new History(PUZZLE, moves);
    const end = structuredClone(history.position);
    const depth = history.past.length;
    for (let step = 0; step < depth; step++) history.apply({ undo: true });
    assert.deepEqual(history.position, new History(PUZZLE).position);
    for (let step = 0; step < depth; step++) history.apply({ redo: true });
    assert.deepEqual(history.position, end);
  }
});
