import assert from "node:assert/strict";
import test from "node:test";

import { Play } from "../../static/js/play/play.js";
import { ANSWER, attemptWith } from "./puzzle.js";

const digit = (cell, digit, t) => ({ cell, digit, t });
const merged = (moves, ...queues) =>
  new Play(
    attemptWith({ moves }),
    queues.map((queue) => ({ base: 0, queue })),
  );
const firstDigits = (play) => play.history.position.digits.slice(0, 3);

test("a move whose reply was lost is not sent again", () => {
  const play = merged([digit(0, 1, 5)], [digit(0, 1, 5), { undo: true, t: 6 }]);
  assert.deepEqual(play.queue, [{ undo: true, t: 6 }]);
});

test("a cell changed elsewhere keeps that change, and other cells carry over", () => {
  const play = merged([digit(0, 4, 9)], [digit(0, 1, 5), digit(1, 2, 6)]);
  assert.deepEqual(firstDigits(play), [4, 2, 0]);
});

test("a digit wins over notes that were changed elsewhere, and notes do not", () => {
  const theirs = [0, 1].map((cell) => ({ cell, notes: [7], t: 9 + cell }));
  const play = merged(theirs, [digit(0, 1, 5), { cell: 1, notes: [2], t: 6 }]);
  assert.deepEqual([firstDigits(play), play.history.position.notes[1]], [[1, 0, 0], [7]]);
});

for (const name of ["undo", "restart"]) {
  test(`an unsent ${name} spares moves made elsewhere`, () => {
    const moves = [digit(0, 1, 5), digit(2, 3, 9)];
    const play = merged(moves, [digit(0, 1, 5), { [name]: true, t: 6 }]);
    assert.deepEqual(firstDigits(play), [0, 0, 3]);
  });
}

test("two tabs' saves both arrive, and what they share arrives once", () => {
  const play = merged([], [digit(0, 1, 5), digit(1, 2, 6)], [digit(0, 1, 5), digit(2, 3, 7)]);
  assert.deepEqual(firstDigits(play), [1, 2, 3]);
  assert.equal(play.queue.length, 3);
});

test("an unsent finish wins over a wrong digit from elsewhere", () => {
  const queue = [...ANSWER.slice(0, 27)].map((d, cell) => digit(cell, Number(d), cell + 1));
  const play = merged(
    [digit(0, 9, 99)],
    [...queue, { call: "finish", board: ANSWER, finished_t: 27 }],
  );
  assert.equal(play.history.position.digits.join(""), ANSWER);
  assert.equal(play.queue.at(-1).call, "finish");
});
