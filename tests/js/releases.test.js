import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import test from "node:test";

import { currentStore } from "../../static/js/offline/store.js";
import { Play } from "../../static/js/play/play.js";
import { Store } from "../../static/js/play/storage.js";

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
    assert.equal(store.seen.t, 5000);
  });

  // Release 1.0.0 kept no games on the device.
  const storeFile = new URL(`${release}/shelf.json`, RELEASES);
  if (!existsSync(storeFile)) continue;

  test(`the games and the stock that release ${release} kept in a browser open`, () => {
    const stored = JSON.parse(readFileSync(storeFile, "utf8"));
    Object.defineProperty(globalThis, "localStorage", { value: stored, configurable: true });
    Object.defineProperty(globalThis, "document", { value: { cookie: "" }, configurable: true });

    const store = currentStore();
    const entered = store.games().map(({ attempt }) => {
      const { digits } = new Play(attempt, new Store(attempt).take()).history.position;
      return [attempt.level, digits[attempt.puzzle.indexOf("0")]];
    });
    assert.deepEqual(Object.fromEntries(entered), { easy: 1, medium: 2 });
    assert.equal(store.get("stock").length, 24);
  });
}
