// The arithmetic of a killer's cages. Nothing here touches the page.

/** @typedef {{sum: number, cells: number[]}} Cage */

/** @param {number[]} digits */
const total = (digits) => digits.reduce((sum, digit) => sum + digit, 0);

/**
 * Whether a full cage misses its sum, or one with blanks has left nothing for them.
 * @param {Cage} cage
 * @param {number[]} digits The whole board's.
 */
export function isSumBroken({ sum, cells }, digits) {
  const held = cells.map((cell) => digits[cell]);
  return held.includes(0) ? total(held) >= sum : total(held) !== sum;
}

/**
 * Every rising list of so many digits, from `lowest` to 9, with this sum.
 * @param {number} count
 * @param {number} sum
 * @returns {number[][]}
 */
function setsOf(count, sum, lowest = 1) {
  if (!count) return sum ? [] : [[]];
  const sets = [];
  for (let digit = lowest; digit <= Math.min(9, sum); digit++) {
    for (const rest of setsOf(count - 1, sum - digit, digit + 1)) sets.push([digit, ...rest]);
  }
  return sets;
}

/**
 * The sets of digits that make the cage's sum and have all that it holds already.
 * @param {Cage} cage
 * @param {number[]} digits The whole board's.
 */
export function combinationsOf({ sum, cells }, digits) {
  const placed = cells.map((cell) => digits[cell]).filter(Boolean);
  if (new Set(placed).size < placed.length) return [];
  return setsOf(cells.length, sum).filter((set) => placed.every((digit) => set.includes(digit)));
}
