import assert from "node:assert/strict";
import test from "node:test";

import { branchMove } from "../../static/js/play/branch-moves.js";
import {
  automaticCandidates,
  eraseAutomatic,
  toggleCandidate,
} from "../../static/js/play/candidates.js";
import { History } from "../../static/js/play/history.js";
import { erase, fillCandidates, place, toggleNote } from "../../static/js/play/moves.js";
import { Play } from "../../static/js/play/play.js";
import { attemptWith, PUZZLE } from "./puzzle.js";
import { randomGames } from "./random.js";

// Cells 0, 3, 6, 9 and 12 each have the candidates 1, 4 and 7.
const fill = fillCandidates;
const tap = (cell, digit) => (history) => toggleCandidate(history, [cell], digit);
const note = (cell, digit) => (history) => toggleNote(history, [cell], digit);
const put = (cell, digit) => (history) => place(history, cell, digit);
const rub = (cell) => (history) => eraseAutomatic(history, [cell]);
const branch = (step) => (history) => branchMove(history, step);
const [undo, redo, restart] = ["undo", "redo", "restart"].map((name) => () => ({ [name]: true }));

function played(wishes) {
  const history = new History(PUZZLE);
  const moves = wishes.map((wish, t) => {
    const move = wish(history);
    history.apply(move);
    return { ...move, t };
  });
  return { history, moves };
}

const shown = (history, cell) => automaticCandidates(history)[cell].join("");

/** The moves, and then the candidates of cell 0. */
const CASES = {
  "they are there before any move": [[], "147"],
  "a digit takes its candidate away": [[put(3, 4)], "17"],
  "overwriting it brings that one back": [[put(3, 4), put(3, 7)], "14"],
  "an elimination outlasts a digit in its cell": [[tap(0, 4), put(0, 1), rub(0)], "17"],
  "and one that rules it out as well": [[tap(0, 4), put(3, 4), rub(3)], "17"],
  "a wrong digit eliminates nothing": [[put(3, 1), tap(0, 4), rub(3)], "17"],
  "even if it took the last candidate": [[tap(0, 4), tap(0, 7), put(3, 1), rub(3)], "1"],
  "a second tap brings a candidate back": [[tap(0, 4), tap(0, 4)], "147"],
  "erasing a blank brings them all back": [[tap(0, 4), tap(0, 7), rub(0)], "147"],
  "also those that notes ruled out": [[fill, note(0, 4), note(0, 7), put(3, 1), rub(0)], "47"],
  "undo and redo take one step each": [[tap(0, 4), tap(0, 7), undo, undo, redo], "17"],
  "a restart forgets eliminations": [[tap(0, 4), restart], "147"],
  "going back forgets those of the branch": [
    [tap(0, 4), branch("start"), tap(0, 7), branch("back")],
    "17",
  ],
  "partial notes rule nothing out": [[note(0, 4)], "147"],
  "what notes ruled out stays out": [[fill, note(0, 4)], "17"],
  "until it is tapped": [[fill, note(0, 4), tap(0, 4)], "147"],
  "also once the last note has gone": [[note(0, 1), note(0, 4), note(0, 1), tap(0, 4)], "7"],
  "a note takes an elimination back": [[tap(0, 4), note(0, 4)], "147"],
};

for (const [name, [wishes, expected]] of Object.entries(CASES)) {
  test(name, () => assert.equal(shown(played(wishes).history, 0), expected));
}

test("eliminations stay out of notes that are filled in afterwards", () => {
  assert.deepEqual(played([tap(0, 4), fill]).history.position.notes[0], [1, 7]);
});

test("two devices' eliminations are joined, and a digit that gave way leaves none", () => {
  const { moves } = played([tap(0, 4), put(3, 7)]);
  const queue = played([put(3, 1), tap(0, 7), tap(9, 4)]).moves;
  const { history } = new Play(attemptWith({ moves }), [{ base: 0, queue }]);
  assert.deepEqual([shown(history, 0), shown(history, 9)], ["1", "17"]);
});

test("a joined elimination leaves the notes too, so that it stays out", () => {
  const { moves } = played([fill, tap(0, 4)]);
  const queue = played([fill, tap(0, 7)]).moves.slice(1);
  const { history } = new Play(attemptWith({ moves }), [{ base: 1, queue }]);
  for (const wish of [put(3, 1), rub(3)]) history.apply(wish(history));
  assert.equal(shown(history, 0), "1");
});

test("erasing a blank leaves the player's own notes, which are out of sight", () => {
  const notesAfter = (...wishes) => played(wishes).history.position.notes[0];
  assert.deepEqual(notesAfter(fill, tap(0, 4), rub(0)), [1, 4, 7]);
  assert.deepEqual(notesAfter(note(0, 1), tap(0, 4), rub(0)), [1]);
});

test("bringing a candidate back writes no note that the player never made", () => {
  const { history } = played([note(0, 1), note(0, 7), tap(0, 4), tap(0, 4)]);
  assert.deepEqual([history.position.notes[0], shown(history, 0)], [[1, 7], "147"]);
});

test("after any play, a tap changes one candidate, and a digit that is erased changes none", () => {
  for (const { moves, candidates } of randomGames(60)) {
    const cell = candidates.findIndex((digits) => digits.length);
    const [digit, ...rest] = candidates[cell];
    const history = new History(PUZZLE, moves);
    history.apply(place(history, cell, digit));
    history.apply(erase(history, [cell]));
    assert.deepEqual(automaticCandidates(history), candidates);
    for (const expected of [rest, candidates[cell]]) {
      history.apply(toggleCandidate(history, [cell], digit));
      const others = candidates.map((digits, each) => (each === cell ? expected : digits));
      assert.deepEqual(automaticCandidates(history), others);
    }
  }
});
