import assert from "node:assert/strict";
import test from "node:test";

import { readKey } from "../../static/js/board/keyboard.js";
import { readShortcut } from "../../static/js/play/shortcuts.js";

const five = { digit: 5, asNote: false };
const CASES = {
  "Shift and numpad 1 on Windows is a note": [
    { key: "End", code: "Numpad1" },
    { digit: 1, asNote: true },
  ],
  "Shift and 5 on QWERTY is a note": [
    { key: "%", code: "Digit5", shiftKey: true },
    { digit: 5, asNote: true },
  ],
  "the 5 key on AZERTY is a 5": [{ key: "(", code: "Digit5" }, five],
  "the 5 key on AZERTY with Shift is a 5": [{ key: "5", code: "Digit5", shiftKey: true }, five],
  "a full-width 5 is a 5": [{ key: "５", code: "" }, five],
  "a 5 that an input method holds back is a 5": [{ key: "Process", code: "Digit5" }, five],
  "Ctrl and a digit is left to the browser": [{ key: "5", code: "Digit5", ctrlKey: true }, null],
  "Ctrl, Shift and Z is redo": [{ key: "Z", ctrlKey: true, shiftKey: true }, { action: "redo" }],
  "Ctrl and я is undo": [{ key: "я", code: "KeyZ", ctrlKey: true }, { action: "undo" }],
  "г is undo": [{ key: "г", code: "KeyU" }, { action: "undo" }],
  "Т with Caps Lock is notes": [{ key: "Т", code: "KeyN" }, { action: "notes" }],
  "a Greek η is a hint": [{ key: "η", code: "KeyH" }, { action: "hint" }],
  "a Thai vowel mark is notes": [{ key: "\u0e37", code: "KeyN" }, { action: "notes" }],
  "a letter that an input method holds back counts": [
    { key: "Process", code: "KeyP" },
    { action: "pause" },
  ],
  "the Arabic question mark lists the keys": [
    { key: "؟", code: "Slash", shiftKey: true },
    { action: "keys" },
  ],
  "Dvorak's U is undo": [{ key: "u", code: "KeyF" }, { action: "undo" }],
  "Ctrl and Dvorak's semicolon is nothing": [{ key: ";", code: "KeyZ", ctrlKey: true }, null],
  "Ctrl and AZERTY's W is left to the browser": [{ key: "w", code: "KeyZ", ctrlKey: true }, null],
  "a Turkish ı on the R key is nothing": [{ key: "ı", code: "KeyR" }, null],
  "? lists the keys": [{ key: "?", code: "Slash", shiftKey: true }, { action: "keys" }],
  "up wraps round the board": [{ key: "ArrowUp", code: "ArrowUp" }, { cell: 72 }],
  "left wraps round the row": [{ key: "ArrowLeft", code: "ArrowLeft" }, { cell: 8 }],
};

/** The board hears a key first, and the page's shortcuts get what it leaves. */
function meaningOf(event) {
  const action = readShortcut(event);
  return readKey(event, 0) ?? (action && { action });
}

for (const [name, [event, meaning]] of Object.entries(CASES)) {
  test(name, () => assert.deepEqual(meaningOf({ shiftKey: false, code: "", ...event }), meaning));
}
