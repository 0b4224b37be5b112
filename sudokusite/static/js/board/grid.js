export const CELLS = [...Array(81).keys()];
export const DIGITS = CELLS.slice(1, 10);

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);
/** @param {number} cell */
export const columnOf = (cell) => cell % 9;
/** @param {number} cell */
const boxOf = (cell) => Math.floor(cell / 27) * 3 + Math.floor(columnOf(cell) / 3);

export const PEERS = CELLS.map((cell) =>
  CELLS.filter(
    (peer) => peer !== cell && [rowOf, columnOf, boxOf].some((f) => f(peer) === f(cell)),
  ),
);

/** @type {(digits: number[], cell: number, digit?: number) => boolean} */
export const clashes = (digits, cell, digit = digits[cell]) =>
  digit > 0 && PEERS[cell].some((peer) => digits[peer] === digit);

/** The digits that no peer holds. @type {(digits: number[], cell: number) => number[]} */
export const candidatesOf = (digits, cell) =>
  DIGITS.filter((digit) => !clashes(digits, cell, digit));

/** @param {number[]} digits */
export const isFull = (digits) => !digits.includes(0);

/** A puzzle has one solution, so this needs no answer. @param {number[]} digits */
export const isSolved = (digits) => isFull(digits) && !CELLS.some((cell) => clashes(digits, cell));
