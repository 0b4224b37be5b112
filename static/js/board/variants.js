// The geometry of any variant, from the fields that the API gives. Classic play never fetches this.
import { fillIn } from "../lib/text.js";
import { isSumBroken } from "./cages.js";
import { CLASSIC, Geometry } from "./geometry.js";
import { drawVariant } from "./variant-drawing.js";

/** @import {Board} from "./board.js" */
/** @import {Cage} from "./cages.js" */
/** @typedef {{variant: string, size: number, regions: string, cages: Cage[]}} Shape */

/**
 * The two long diagonals: from the top left, then from the top right.
 * @param {number} size
 */
function diagonalsOf(size) {
  const rows = [...Array(size).keys()];
  return [rows.map((row) => row * (size + 1)), rows.map((row) => (row + 1) * (size - 1))];
}

export class VariantGeometry extends Geometry {
  /** @param {Shape} shape */
  constructor({ variant, size, regions, cages }) {
    const diagonals = variant === "diagonal" ? diagonalsOf(size) : [];
    // No digit repeats in a cage either, so its cells are peers.
    super(size, [...regions].map(Number), [...diagonals, ...cages.map(({ cells }) => cells)]);
    this.variant = variant;
    this.diagonals = diagonals;
    this.cages = cages;
    /** Each cell's cage, if it has one. */
    this.cageAt = this.cells.map((cell) => cages.find(({ cells }) => cells.includes(cell)));
  }

  /**
   * A digit on the board also clashes if it breaks its cage's sum. A candidate, which is asked
   * about by `digit`, answers to its peers alone: to rule it out by a sum is the player's job.
   * @param {number[]} digits
   * @param {number} cell
   * @param {number} [digit]
   */
  clashes(digits, cell, digit) {
    if (super.clashes(digits, cell, digit)) return true;
    const cage = this.cageAt[cell];
    return Boolean(cage && digit === undefined && digits[cell] && isSumBroken(cage, digits));
  }

  /** @param {Board} board */
  decorate(board) {
    drawVariant(board, this);
    const describe = board.describe.bind(board);
    const words = board.options.words ?? board.element.dataset;
    board.describe = (cell) => this.#withPlace(describe(cell), cell, words);
  }

  /**
   * Adds what the eye gets from the lines: a cell's region, diagonals and cage.
   * @param {string} name
   * @param {number} cell
   * @param {Record<string, string | undefined>} words
   */
  #withPlace(name, cell, words) {
    /** @type {(word: string, values?: Record<string, unknown>) => void} */
    const add = (word, values) => {
      name = fillIn(words[word] ?? "{cell}", { cell: name, ...values });
    };
    add(this.variant === "jigsaw" ? "region" : "box", { number: this.regions[cell] });
    if (this.diagonals[0]?.includes(cell)) add("falling");
    if (this.diagonals[1]?.includes(cell)) add("rising");
    const cage = this.cageAt[cell];
    if (cage) {
      const names = cage.cells.map((each) => `R${this.rowOf(each) + 1}C${this.columnOf(each) + 1}`);
      add("cage", { sum: cage.sum, cells: names.join(" ") });
    }
    return name;
  }
}

/**
 * @param {Shape} shape
 * @returns {Geometry}
 */
export const geometryOf = (shape) =>
  shape.variant === "classic" ? CLASSIC : new VariantGeometry(shape);
