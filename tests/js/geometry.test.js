import assert from "node:assert/strict";
import test from "node:test";

import { CLASSIC, Geometry, withBoxes } from "../../static/js/board/geometry.js";
import { readKey } from "../../static/js/board/keyboard.js";

test("a classic cell has twenty peers", () => {
  assert.deepEqual(new Set(CLASSIC.peers.map((peers) => peers.length)), new Set([20]));
});

test("boxes can be wider than they are high", () => {
  assert.equal(withBoxes(3, 2).regions.join(""), "000111000111222333222333444555444555");
});

test("a further unit, such as a diagonal, makes clashes", () => {
  const plain = withBoxes(2, 2);
  const diagonal = new Geometry(4, plain.regions, [[0, 5, 10, 15]]);
  const digits = [..."1000000000000001"].map(Number);
  assert.deepEqual([plain.clashes(digits, 0), diagonal.clashes(digits, 0)], [false, true]);
});

test("regions that leave cells out are refused", () => {
  assert.throws(() => new Geometry(4, [0, 0, 1, 1]), /16 cells need a region each/);
});

test("keys follow the board's size", () => {
  const small = withBoxes(2, 2);
  assert.equal(readKey({ key: "5", code: "Digit5" }, 0, small), null);
  assert.deepEqual(readKey({ key: "ArrowUp", code: "ArrowUp" }, 1, small), { cell: 13 });
});
