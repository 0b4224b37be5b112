// The shape of a Sudoku. Cells are numbered from 0, row by row, and a blank's digit is 0.
// A unit is a set of cells in which no digit repeats. A region is a unit with a border around it,
// such as a box. A cell's peers are the other cells of its units.

/**
 * The numbers from 0 up to, but not including, `length`.
 * @param {number} length
 */
const range = (length) => [...Array(length).keys()];

export class Geometry {
  /**
   * @param {number} size How many cells a side has, which is also the highest digit.
   * @param {number[]} regions The number of each cell's region.
   * @param {number[][]} moreUnits Units beside the rows, columns and regions, such as diagonals.
   */
  constructor(size, regions, moreUnits = []) {
    if (regions.length !== size * size) {
      throw new RangeError(`${size * size} cells need a region each, not ${regions.length}.`);
    }
    this.size = size;
    this.regions = regions;
    const cells = range(size * size);
    this.cells = cells;
    this.digits = range(size).map((index) => index + 1);
    const units = [
      ...range(size).map((row) => cells.filter((cell) => this.rowOf(cell) === row)),
      ...range(size).map((column) => cells.filter((cell) => this.columnOf(cell) === column)),
      ...[...new Set(regions)].map((region) => cells.filter((cell) => regions[cell] === region)),
      ...moreUnits,
    ];
    /** The units that hold every digit, as a killer's smaller cages do not. */
    this.fullUnits = units.filter((unit) => unit.length === size);
    this.peers = cells.map((cell) => {
      const sharing = new Set(units.filter((unit) => unit.includes(cell)).flat());
      return [...sharing].filter((other) => other !== cell);
    });
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.size);
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.size;
  }

  /**
   * One step beyond an edge comes back in at the opposite edge.
   * @param {number} row
   * @param {number} column
   */
  cellAt(row, column) {
    const { size } = this;
    const wrappedRow = (row + size) % size;
    const wrappedColumn = (column + size) % size;
    return wrappedRow * size + wrappedColumn;
  }

  /**
   * Whether a peer of the cell holds the digit.
   * @param {number[]} digits
   * @param {number} cell
   */
  clashes(digits, cell, digit = digits[cell]) {
    return digit > 0 && this.peers[cell].some((peer) => digits[peer] === digit);
  }

  /**
   * The digits that no peer holds.
   * @param {number[]} digits
   * @param {number} cell
   */
  candidatesOf(digits, cell) {
    return this.digits.filter((digit) => !this.clashes(digits, cell, digit));
  }

  /**
   * A variant adds its own lines and words to a new board.
   * @type {(board: import("./board.js").Board) => void}
   */
  decorate() {}

  /**
   * A puzzle has one solution, so this needs no answer.
   * @param {number[]} digits
   */
  isSolved(digits) {
    return !digits.includes(0) && !this.cells.some((cell) => this.clashes(digits, cell));
  }
}

/** @param {number} cell */
const classicBoxOf = (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3);

export const CLASSIC = new Geometry(9, range(81).map(classicBoxOf));
