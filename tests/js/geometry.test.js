import assert from "node:assert/strict";
import test from "node:test";

import { CLASSIC, Geometry } from "../../static/js/board/geometry.js";
import { readKey } from "../../static/js/board/keyboard.js";

const small = new Geometry(4, [..."0011001122332233"].map(Number));

test("a classic cell has twenty peers", () => {
  assert.deepEqual(new Set(CLASSIC.peers.map((peers) => peers.length)), new Set([20]));
});

test("classic boxes are numbered row by row", () => {
  const bands = ["000111222", "333444555", "666777888"].map((row) => row.repeat(3));
  assert.equal(CLASSIC.regions.join(""), bands.join(""));
});

test("a further unit, such as a diagonal, makes clashes", () => {
  const diagonal = new Geometry(4, small.regions, [[0, 5, 10, 15]]);
  const digits = [..."1000000000000001"].map(Number);
  assert.deepEqual([small.clashes(digits, 0), diagonal.clashes(digits, 0)], [false, true]);
});

test("regions that leave cells out are refused", () => {
  assert.throws(() => new Geometry(4, [0, 0, 1, 1]), /16 cells need a region each/);
});

test("keys follow the board's size", () => {
  assert.equal(readKey({ key: "5", code: "Digit5" }, 0, small), null);
  assert.deepEqual(readKey({ key: "ArrowUp", code: "ArrowUp" }, 1, small), { cell: 13 });
});
