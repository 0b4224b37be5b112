// Prints what a tab leaves in `localStorage` after playing offline, to be kept with a release.

import { Store } from "../../static/js/play/storage.js";
import { attemptWith } from "./puzzle.js";

const stored = {};
const setItem = (key, value) => (stored[key] = value);
Object.defineProperty(globalThis, "localStorage", { value: { setItem } });

const attempt = attemptWith({ moves: [{ cell: 0, digit: 1, t: 1000 }], revision: 1 });
const store = new Store(attempt);
store.write({
  base: 1,
  queue: [
    { cell: 1, digit: 2, t: 2000 },
    { changes: [{ cell: 3, notes: [4, 7] }], t: 3000 },
    { cell: 2, digit: 9, t: 4000 },
    { undo: true, t: 5000 },
    { call: "pause", at: Date.now() },
  ],
});
store.noteSeen(5000);
process.stdout.write(`${JSON.stringify({ attempt, stored }, null, 2)}\n`);
