import assert from "node:assert/strict";
import test from "node:test";

import { branchMove, firstTried, triedCells } from "../../static/js/play/branch-moves.js";
import { changesBetween, History } from "../../static/js/play/history.js";
import { fillCandidates, place, toggleNote } from "../../static/js/play/moves.js";
import { Play } from "../../static/js/play/play.js";
import { attemptWith, PUZZLE } from "./puzzle.js";

const START = { changes: [], branch: "start", t: 2 };
const LOG = [
  { cell: 0, digit: 1, t: 1 },
  START,
  { cell: 5, digit: 6, t: 3 },
  { cell: 1, digit: 2, t: 4 },
];
const BACK = { ...branchMove(new History(PUZZLE, LOG), "back"), t: 6 };
const after = (...moves) => new History(PUZZLE, [...LOG, ...moves]).position;
const merged = (theirs, queue) =>
  new Play(attemptWith({ moves: [...LOG, ...theirs] }), [{ base: LOG.length, queue }]).history
    .position;

test("the digits after the checkpoint are known, and so is the first", () => {
  const history = new History(PUZZLE, LOG);
  assert.deepEqual([triedCells(history.position), firstTried(history)], [[1, 5], 5]);
  assert.equal(branchMove(history, "start"), null);
});

test("going back restores digits and marks in one move, and an undo reopens the branch", () => {
  const history = new History(PUZZLE, [{ cell: 1, notes: [1, 2], corner: [1], colour: 4 }, START]);
  const checkpoint = history.position;
  history.apply(place(history, 0, 1));
  history.apply({ cell: 80, colour: 1 });
  history.apply(branchMove(history, "back"));
  assert.deepEqual(changesBetween(history.position, checkpoint), []);
  assert.equal(branchMove(history, "back"), null);
  history.apply({ undo: true });
  assert.deepEqual(triedCells(history.position), [0]);
});

test("keeping ends the branch and changes no cell", () => {
  const kept = after({ changes: [], branch: "keep" });
  assert.deepEqual([kept.checkpoint, changesBetween(after(), kept)], [undefined, []]);
});

test("undoing past the checkpoint or restarting ends the branch, and both can be taken back", () => {
  const undos = Array(3).fill({ undo: true });
  assert.equal(after(...undos).checkpoint, undefined);
  assert.ok(after(...undos, { redo: true }).checkpoint);
  assert.equal(after({ restart: true }).checkpoint, undefined);
  assert.deepEqual(triedCells(after({ restart: true }, { undo: true })), [1, 5]);
});

test("a note that was ruled out in an abandoned branch is a candidate again", () => {
  const history = new History(PUZZLE, [{ cell: 0, notes: [4] }, START]);
  history.apply(fillCandidates(history));
  history.apply(toggleNote(history, [0], 1));
  history.apply(branchMove(history, "back"));
  history.apply(fillCandidates(history));
  assert.deepEqual(history.position.notes[0], [1, 4, 7]);
});

test("an unsent checkpoint is set after what another device did meanwhile", () => {
  const attempt = attemptWith({ moves: [{ cell: 8, digit: 9, t: 9 }] });
  const { position } = new Play(attempt, [{ base: 0, queue: LOG }]).history;
  assert.deepEqual([triedCells(position), position.digits[8]], [[1, 5], 9]);
});

test("an unsent going back spares a digit from another device", () => {
  const { digits, checkpoint } = merged([{ cell: 8, digit: 9, t: 9 }], [BACK]);
  assert.deepEqual([digits.slice(0, 9).join(""), checkpoint], ["100000009", undefined]);
});

test("a branch that another device kept is not taken back from a stale page", () => {
  const { digits } = merged([{ changes: [], branch: "keep", t: 9 }], [BACK]);
  assert.equal(digits.slice(0, 9).join(""), "120006000");
});

test("a going back whose reply was lost is not sent again", () => {
  const play = new Play(attemptWith({ moves: [...LOG, BACK] }), [{ base: 4, queue: [BACK] }]);
  assert.deepEqual(play.queue, []);
});
