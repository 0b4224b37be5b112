// What a board shows, and what follows from that for each cell. Nothing here touches the page.
import { fillIn } from "../lib/text.js";

/** @import {Geometry} from "./geometry.js" */

export class BoardState {
  /** The cell with the cursor, or -1 for none. */
  selected = -1;
  /**
   * Every selected cell: more than one after a drag.
   * @type {number[]}
   */
  selection = [];
  /** A digit to highlight in place of the selected cell's, or 0. */
  digitInHand = 0;
  /** Whether a click with Shift asks for a note, rather than adding its cell to the selection. */
  shiftNotes = false;
  /**
   * The cells that an explanation is about. While it is set, the selection highlights nothing.
   * @type {number[] | null}
   */
  area = null;
  /**
   * The cells that have each mark. A mark's name becomes a class of those cells.
   * @type {Record<string, number[]>}
   */
  marks = {};
  highlights = { peers: true, digits: true, notes: true, clashes: true };

  /**
   * Which cells clash, worked out once for each list of digits.
   * @type {{digits: number[], cells: boolean[]}}
   */
  #clashing = { digits: [], cells: [] };

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    this.givens = geometry.cells.map(() => 0);
    this.digits = this.givens;
    /** @type {number[][]} */
    this.notes = geometry.cells.map(() => []);
    /** Each cell's corner marks. */
    this.corner = this.notes;
    /** Each cell's colour, from 1, or 0 for none. */
    this.colour = this.givens;
  }

  get highlightedDigit() {
    if (this.area) return 0;
    return this.digitInHand || this.digits[this.selected] || 0;
  }

  get shadedCells() {
    if (this.area) return this.area;
    const showsPeers = this.highlights.peers && this.selection.length === 1;
    return showsPeers ? this.geometry.peers[this.selected] : [];
  }

  /**
   * A digit hides its cell's notes.
   * @param {number} cell
   */
  visibleNotes(cell) {
    return this.digits[cell] ? [] : this.notes[cell];
  }

  /**
   * A digit hides its cell's corner marks too.
   * @param {number} cell
   */
  visibleCorner(cell) {
    return this.digits[cell] ? [] : this.corner[cell];
  }

  /** @param {number} cell */
  showsClash(cell) {
    const { digits, geometry } = this;
    if (this.#clashing.digits !== digits) {
      const cells = geometry.cells.map((each) => geometry.clashes(digits, each));
      this.#clashing = { digits, cells };
    }
    return this.highlights.clashes && this.#clashing.cells[cell];
  }

  /** @param {number} cell */
  marksOf(cell) {
    return Object.keys(this.marks).filter((name) => this.marks[name].includes(cell));
  }

  /**
   * What a screen reader calls the cell.
   * @param {number} cell
   * @param {Record<string, string | undefined>} words
   */
  describe(cell, words) {
    const digit = this.digits[cell];
    const notes = this.visibleNotes(cell).join(" ");
    let kind = notes ? "notes" : "empty";
    if (digit) kind = this.givens[cell] ? "given" : "entered";
    const row = this.geometry.rowOf(cell) + 1;
    const column = this.geometry.columnOf(cell) + 1;
    let name = fillIn(words[kind], { row, column, digit, notes });
    const corner = this.visibleCorner(cell).join(" ");
    if (corner) name = fillIn(words.corner ?? "{cell}", { cell: name, corner });
    const colour = words[`colour${this.colour[cell]}`];
    if (colour) name = fillIn(words.coloured, { cell: name, colour });
    const remarks = this.marksOf(cell);
    // That a digit is wrong says more than that it clashes.
    if (this.showsClash(cell) && !remarks.includes("mistake")) remarks.push("clash");
    for (const remark of remarks) name = fillIn(words[remark] ?? "{cell}", { cell: name });
    return name;
  }
}
