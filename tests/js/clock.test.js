import assert from "node:assert/strict";
import test from "node:test";

import { formatTime } from "../../static/js/lib/time.js";
import { Clock } from "../../static/js/play/clock.js";
import { Play } from "../../static/js/play/play.js";
import { attemptWith } from "./puzzle.js";

test("times show hours only when there are some", () => {
  assert.deepEqual([0, 61999, 3723000].map(formatTime), ["0:00", "1:01", "1:02:03"]);
});

test("a slow reply does not turn the clock back, but a pause elsewhere does", () => {
  const clock = new Clock();
  clock.set(60000);
  clock.agree(52000, 8000);
  assert.equal(clock.now(), 60000);
  clock.agree(30000, 50);
  assert.equal(clock.now(), 30000);
});

test("an unsent pause from release 1.1.0, which noted no clock, is left out of the time", () => {
  const now = Date.now();
  const queue = [
    { call: "pause", at: now - 157000 },
    { call: "resume", at: now - 82000 },
  ];
  const attempt = attemptWith({ elapsed_ms: 196000 });
  const play = new Play(attempt, [{ base: 0, queue }], undefined, { t: 76000, at: now - 45000 });
  assert.equal(Math.floor(play.clock.now() / 10000), 12);
  assert.deepEqual(play.lastShown(76000), { t: 76000, isCertain: true });
});
