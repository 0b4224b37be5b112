import assert from "node:assert/strict";
import test from "node:test";

import { History } from "../../static/js/play/history.js";
import {
  colourMove,
  cornerMove,
  erase,
  fillCandidates,
  hintMove,
  place,
  toggleNote,
} from "../../static/js/play/moves.js";
import { lostNotes } from "../../static/js/play/notes.js";
import { Play } from "../../static/js/play/play.js";
import { attemptWith, PUZZLE } from "./puzzle.js";

const GIVEN = 80;
const marked = () =>
  new History(PUZZLE, [
    { cell: 0, corner: [1, 4], colour: 2 },
    { cell: 1, corner: [1, 2], notes: [2] },
  ]);
const merged = (moves, queue) => new Play(attemptWith({ moves }), [{ base: 0, queue }]);

test("a corner mark goes into every empty cell that lacks it, and then out of all", () => {
  const history = marked();
  history.apply(cornerMove(history, [0, 1, GIVEN], 4));
  assert.deepEqual(history.position.corner.slice(0, 2).map(String), ["1,4", "1,2,4"]);
  history.apply(cornerMove(history, [0, 1, GIVEN], 4));
  assert.deepEqual(history.position.corner.slice(0, 2).map(String), ["1", "1,2"]);
  assert.equal(cornerMove(history, [GIVEN], 4), null);
});

test("a colour goes onto every cell, a given too, and then off all", () => {
  const history = marked();
  assert.deepEqual(colourMove(history, [0, GIVEN], 2), { cell: GIVEN, colour: 2 });
  history.apply({ cell: GIVEN, colour: 2 });
  history.apply(colourMove(history, [0, GIVEN], 2));
  assert.ok(!history.position.colour.some(Boolean));
  assert.equal(colourMove(history, [0], 0), null);
});

test("a digit clears corner marks and spares the colour, and erasing it brings them back", () => {
  const history = new History(PUZZLE, [
    { cell: 0, corner: [1, 4], colour: 2 },
    { cell: 9, corner: [1, 7] },
  ]);
  const before = history.position;
  history.apply(place(history, 0, 1));
  const { corner, colour } = history.position;
  assert.deepEqual([corner[0], corner[9], colour[0]], [[], [7], 2]);
  history.apply(erase(history, [0]));
  assert.deepEqual(history.position, before);
});

test("a hint's digit clears corner marks as one placed by hand does", () => {
  const changes = [{ cell: 0, digit: 1, notes: [] }];
  assert.deepEqual(hintMove(marked(), changes, true).changes, [
    { cell: 0, digit: 1, notes: [], corner: [] },
    { cell: 1, corner: [2] },
  ]);
});

test("a hint's digit leaves all marks if the player clears their own", () => {
  const changes = [
    { cell: 0, digit: 1, notes: [] },
    { cell: 1, notes: [] },
  ];
  assert.deepEqual(hintMove(marked(), changes, false), { changes: [{ cell: 0, digit: 1 }] });
});

test("erasing takes the digit, then the small digits, then the colour", () => {
  const history = marked();
  history.apply(place(history, 0, 1, false));
  const moves = [1, 2, 3, 4].map(() => {
    const move = erase(history, [0]);
    if (move) history.apply(move);
    return move;
  });
  assert.deepEqual(moves, [
    { cell: 0, digit: 0 },
    { cell: 0, corner: [] },
    { cell: 0, colour: 0 },
    null,
  ]);
});

test("a mark between a note and its removal does not turn the slip into an elimination", () => {
  const history = new History(PUZZLE, [{ cell: 0, notes: [4] }]);
  history.apply(toggleNote(history, [0], 1));
  history.apply(colourMove(history, [5], 1));
  history.apply(cornerMove(history, [0], 7));
  history.apply(toggleNote(history, [0], 1));
  assert.equal(lostNotes(history)[0].eliminated.size, 0);
  history.apply(fillCandidates(history));
  assert.deepEqual([history.position.notes[0], history.position.corner[0]], [[1, 4, 7], [7]]);
});

test("marks and digits that two devices gave one cell all stand", () => {
  const theirs = [
    { cell: 0, colour: 3, t: 8 },
    { cell: 1, digit: 2, t: 9 },
  ];
  const mine = [
    { cell: 0, notes: [4], corner: [1], t: 5 },
    { cell: 1, colour: 6, t: 6 },
  ];
  const { digits, notes, corner, colour } = merged(theirs, mine).history.position;
  assert.deepEqual([digits[1], notes[0], corner[0], colour.slice(0, 2)], [2, [4], [1], [3, 6]]);
});

test("a mark that was changed elsewhere keeps that change", () => {
  const play = merged(
    [{ cell: 0, corner: [7], colour: 3, t: 9 }],
    [{ cell: 0, corner: [1], colour: 6, t: 9 }],
  );
  const { corner, colour } = play.history.position;
  assert.deepEqual([corner[0], colour[0], play.queue], [[7], 3, []]);
});

test("a given's colour is carried over alone, as the server wants it", () => {
  const play = merged([{ cell: 0, digit: 1, t: 9 }], [{ cell: GIVEN, colour: 1, t: 5 }]);
  assert.deepEqual(play.queue, [{ changes: [{ cell: GIVEN, colour: 1 }], t: 5 }]);
});
