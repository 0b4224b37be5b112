import assert from "node:assert/strict";
import test from "node:test";

import { erase, fillCandidates, place, toggleNote } from "../../static/js/play/moves.js";
import { History } from "../../static/js/play/history.js";
import { PUZZLE } from "./puzzle.js";

// Cells 0, 3, 6, 9 and 12 each have the candidates 1, 4 and 7.
const fill = fillCandidates;
const note = (cell, digit) => (history) => toggleNote(history, [cell], digit);
const put = (cell, digit) => (history) => place(history, cell, digit);
const rub = (cell) => (history) => erase(history, [cell]);
const move = (fields) => () => fields;

/** The moves, and then the notes that some cells must have. */
const CASES = {
  "filling again keeps an elimination": [[fill, note(0, 4), fill], { 0: "17", 3: "147" }],
  "filling completes partial notes": [
    [note(0, 4), note(3, 1), note(3, 7), fill],
    { 0: "147", 3: "147" },
  ],
  "filling keeps what was taken out of partial notes": [
    [note(0, 1), note(0, 4), note(0, 1), fill],
    { 0: "47" },
  ],
  "a note that is written and at once taken back is no elimination": [
    [note(0, 1), note(0, 4), note(0, 4), note(3, 7), note(3, 7), fill],
    { 0: "147", 3: "147" },
  ],
  "nor is it if it was the last candidate to be noted": [
    [note(0, 1), note(0, 7), note(0, 4), note(0, 4), fill],
    { 0: "147" },
  ],
  "a slip leaves an earlier elimination standing": [
    [fill, note(0, 4), note(0, 4), note(0, 4), fill],
    { 0: "17" },
  ],
  "filling keeps what a hint eliminated from a cell without notes": [
    [move({ cell: 0, notes: [1, 7] }), fill],
    { 0: "17" },
  ],
  "an undone elimination is none": [[fill, note(0, 4), move({ undo: true }), fill], { 0: "147" }],
  "erasing a cell's notes forgets its eliminations": [
    [fill, note(0, 4), rub(0), fill],
    { 0: "147" },
  ],
  "a restart forgets eliminations, also under a digit": [
    [fill, note(0, 4), put(0, 1), move({ restart: true }), fill],
    { 0: "147" },
  ],
  "a candidate that an erased digit had blocked is filled in": [
    [put(3, 4), fill, note(0, 7), rub(3), fill],
    { 0: "14" },
  ],
  "erasing a digit brings back the notes that it cleared, and no others": [
    [fill, note(0, 7), note(6, 4), put(0, 4), note(3, 1), rub(0)],
    { 0: "14", 3: "47", 6: "17" },
  ],
  "overwriting a digit brings back its notes and clears the new digit's": [
    [fill, put(0, 4), put(0, 7)],
    { 0: "", 3: "14" },
  ],
  "a note stays away while another digit rules it out": [
    [fill, put(0, 4), put(12, 4), rub(0)],
    { 3: "17", 6: "147" },
  ],
  "a note is back once the last digit that ruled it out has gone": [
    [fill, put(0, 4), put(12, 4), rub(0), rub(12)],
    { 3: "147", 9: "147" },
  ],
  "erasing a digit completes the candidates that were filled in beside it": [
    [put(3, 4), fill, note(0, 7), rub(3)],
    { 0: "14", 3: "147", 6: "147" },
  ],
  "erasing a digit writes no note that was never there": [[put(0, 4), rub(0)], { 0: "", 3: "" }],
};

for (const [name, [wishes, expected]] of Object.entries(CASES)) {
  test(name, () => {
    const history = new History(PUZZLE);
    for (const intent of wishes) history.apply(intent(history) ?? { changes: [] });
    const found = Object.keys(expected).map((cell) => [
      cell,
      history.position.notes[cell].join(""),
    ]);
    assert.deepEqual(Object.fromEntries(found), expected);
  });
}
