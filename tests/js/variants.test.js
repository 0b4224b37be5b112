import assert from "node:assert/strict";
import { test } from "node:test";
import { combinationsOf } from "../../static/js/board/cages.js";
import { CLASSIC } from "../../static/js/board/geometry.js";
import { geometryOf } from "../../static/js/board/variants.js";

const regions = CLASSIC.regions.map((region) => region + 1).join("");
// Cells 2 and 12 share nothing but this cage.
const cage = { sum: 10, cells: [2, 3, 12] };
const killer = geometryOf({ variant: "killer", size: 9, regions, cages: [cage] });
const boardWith = (digits) => Object.assign(Array(81).fill(0), digits);
const clashing = (geometry, digits) =>
  geometry.cells.filter((cell) => geometry.clashes(boardWith(digits), cell));

test("a digit clashes along either diagonal", () => {
  const diagonal = geometryOf({ variant: "diagonal", size: 9, regions, cages: [] });
  assert.deepEqual(clashing(diagonal, { 0: 1, 80: 1, 8: 2, 72: 2, 1: 3, 79: 3 }), [0, 8, 72, 80]);
});

test("a cage clashes by a repeated digit, a wrong sum, or nothing left for its blanks", () => {
  assert.deepEqual(clashing(killer, { 2: 4, 12: 4 }), [2, 12]);
  assert.deepEqual(clashing(killer, { 2: 1, 3: 2, 12: 3 }), [2, 3, 12]);
  assert.deepEqual(clashing(killer, { 2: 1, 3: 9 }), [2, 3]);
  assert.deepEqual(clashing(killer, { 2: 1, 3: 2, 12: 7 }), []);
});

test("a cage takes its own digits from the candidates, and no others", () => {
  assert.deepEqual(killer.candidatesOf(boardWith({ 2: 4 }), 12), [1, 2, 3, 5, 6, 7, 8, 9]);
});

test("placed digits narrow a cage's combinations", () => {
  const listed = (digits) => combinationsOf(cage, boardWith(digits)).map((set) => set.join(""));
  assert.deepEqual(listed({}), ["127", "136", "145", "235"]);
  assert.deepEqual(listed({ 3: 5 }), ["145", "235"]);
  assert.deepEqual(listed({ 2: 5, 12: 5 }), []);
});
