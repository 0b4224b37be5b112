import assert from "node:assert/strict";
import test from "node:test";

import { readKey } from "../../sudokusite/static/js/board/keys.js";

const five = { digit: 5, note: false };
const CASES = {
  "Shift and numpad 1 on Windows is a note": [
    { key: "End", code: "Numpad1" },
    { digit: 1, note: true },
  ],
  "Shift and 5 on QWERTY is a note": [
    { key: "%", code: "Digit5", shiftKey: true },
    { digit: 5, note: true },
  ],
  "the 5 key on AZERTY is a 5": [{ key: "(", code: "Digit5" }, five],
  "the 5 key on AZERTY with Shift is a 5": [{ key: "5", code: "Digit5", shiftKey: true }, five],
  "a full-width 5 is a 5": [{ key: "５", code: "" }, five],
  "a 5 that an input method holds back is a 5": [{ key: "Process", code: "Digit5" }, five],
  "Ctrl and a digit is left to the browser": [{ key: "5", code: "Digit5", ctrlKey: true }, null],
  "Ctrl, Shift and Z is redo": [{ key: "Z", ctrlKey: true, shiftKey: true }, { action: "redo" }],
  "? lists the keys": [{ key: "?", code: "Slash", shiftKey: true }, { action: "keys" }],
  "up wraps round the board": [{ key: "ArrowUp", code: "ArrowUp" }, { cell: 72 }],
  "left wraps round the row": [{ key: "ArrowLeft", code: "ArrowLeft" }, { cell: 8 }],
};

for (const [name, [event, meaning]] of Object.entries(CASES)) {
  test(name, () => assert.deepEqual(readKey({ shiftKey: false, ...event }, 0), meaning));
}
