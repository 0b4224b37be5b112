import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

import { Play } from "../../sudokusite/static/js/play/play.js";
import { Store } from "../../sudokusite/static/js/play/storage.js";

const RELEASES = new URL("../backup/releases/", import.meta.url);

for (const release of readdirSync(RELEASES)) {
  test(`unsent moves that release ${release} left in a browser are taken up`, () => {
    const file = new URL(`${release}/local-save.json`, RELEASES);
    const { attempt, stored } = JSON.parse(readFileSync(file, "utf8"));
    Object.defineProperty(globalThis, "localStorage", { value: stored, configurable: true });

    const store = new Store(attempt);
    const play = new Play(attempt, store.take());
    assert.deepEqual(play.history.position.digits.slice(0, 3), [1, 2, 0]);
    assert.deepEqual(play.history.position.notes[3], [4, 7]);
    assert.equal(play.paused, true);
    assert.equal(store.seenT, 5000);
  });
}
