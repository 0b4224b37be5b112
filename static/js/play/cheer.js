// A ripple spreads from a new digit over each row, column or box that it completes, and over the
// whole grid once that is solved. It goes by the rules alone, so it gives no answer away.

/** @import {Board} from "../board/board.js" */

const GLOW_MS = 450;
const MS_PER_CELL = 30;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Board} board
 * @param {number[]} digits
 * @param {number} placed The cell of the new digit.
 * @param {number[]} crossedOut The cells that the player is told are wrong.
 */
export function cheer({ cells, geometry }, digits, placed, crossedOut) {
  if (reducedMotion.matches) return;
  /** @param {number} cell */
  const isSound = (cell) => !geometry.clashes(digits, cell) && !crossedOut.includes(cell);
  const completed = geometry.fullUnits.filter(
    (unit) => unit.includes(placed) && unit.every((cell) => digits[cell]) && unit.every(isSound),
  );
  const isSolved = geometry.isSolved(digits);
  const glow = isSolved
    ? { backgroundColor: "var(--mark)", color: "var(--on-mark)" }
    : { backgroundColor: "var(--good-soft)", color: "var(--good)" };
  for (const cell of isSolved ? geometry.cells : new Set(completed.flat())) {
    const down = geometry.rowOf(cell) - geometry.rowOf(placed);
    const across = geometry.columnOf(cell) - geometry.columnOf(placed);
    const delay = MS_PER_CELL * Math.hypot(down, across);
    cells[cell].animate([{ ...glow, offset: 0.4 }], { duration: GLOW_MS, delay });
  }
}
