import assert from "node:assert/strict";
import test from "node:test";

import { Clock, formatTime } from "../../sudokusite/static/js/play/clock.js";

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
