// The grid that is being entered: its board, and what each key does to it.
// In typing, a digit moves on to the next cell. In correcting a reading, to the next doubtful one.
import { Board } from "../board/board.js";
import { pointerInput } from "../board/pointer.js";
import { geometryOf } from "../board/variants.js";
import { byId, setText } from "../lib/dom.js";

/** @typedef {import("../board/variants.js").Shape & {layout: string, rule: string}} Shape */
/**
 * @typedef {object} Contents
 * @property {string} digits
 * @property {Shape} shape
 * @property {Record<string, string>} [names] The title and the author that came with it.
 * @property {number[]} [doubtful] The cells that may have been misread.
 * @property {number[]} [typos] The server's guesses at a typo.
 */

const undrawn = byId("board").cloneNode(false);

export class Grid {
  /** Whether a picture is beside it. */
  hasPicture = false;

  /**
   * @param {Contents} contents
   * @param {() => void} onEdit
   * @param {(cell: number) => void} onSelect
   */
  constructor(contents, onEdit, onSelect) {
    this.onEdit = onEdit;
    this.onSelect = onSelect;
    this.shape = contents.shape;
    this.names = contents.names ?? {};
    this.board = this.#makeBoard(contents);
  }

  get digits() {
    return this.board.state.digits.join("");
  }

  get doubtful() {
    return this.board.state.marks.doubtful;
  }

  get isCorrecting() {
    return this.hasPicture || this.doubtful.length > 0;
  }

  get hasFocus() {
    return this.board.element.contains(document.activeElement);
  }

  /** @param {Contents} contents */
  show(contents) {
    const { hasFocus } = this;
    this.board.destroy();
    this.shape = contents.shape;
    this.names = contents.names ?? {};
    this.board = this.#makeBoard(contents);
    if (hasFocus) this.board.focus();
  }

  /** @param {number} cell */
  select(cell) {
    this.board.select(cell);
    if (this.hasFocus) this.board.focus();
    this.onSelect(cell);
  }

  /** @param {number} digit 0 is a blank. */
  type(digit) {
    const { selected, digits } = this.board.state;
    const neighbour = this.isCorrecting ? selected : Math.min(selected + 1, digits.length - 1);
    this.#write(selected, digit);
    const { doubtful } = this;
    this.select(doubtful.find((cell) => cell > selected) ?? doubtful[0] ?? neighbour);
  }

  /** The selected cell was read rightly. */
  confirm() {
    const { selected, digits } = this.board.state;
    this.type(digits[selected]);
  }

  /** In typing, it steps back from an empty cell, as in a text. */
  erase(mayStepBack = true) {
    const { selected, digits } = this.board.state;
    const stepsBack = mayStepBack && !this.isCorrecting && !digits[selected] && selected > 0;
    const cell = stepsBack ? selected - 1 : selected;
    this.#write(cell, 0);
    this.select(cell);
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  #write(cell, digit) {
    const digits = [...this.board.state.digits];
    digits[cell] = digit;
    // Guesses at a typo are about the digits that the server was sent.
    const marks = { doubtful: this.doubtful.filter((other) => other !== cell), typo: [] };
    this.board.set({ digits, marks });
    // Whatever is typed into an emptied grid is another puzzle.
    if (!digits.some(Boolean)) this.names = {};
    setText(byId("announcer"), this.board.describe(cell));
    this.onEdit();
  }

  /** @param {Contents} contents */
  #makeBoard({ digits, shape, doubtful = [], typos = [] }) {
    const element = /** @type {HTMLElement} */ (undrawn.cloneNode());
    byId("board").replaceWith(element);
    const board = new Board(element, geometryOf(shape), {
      state: {
        digits: [...digits].map(Number),
        marks: { doubtful, typo: typos },
        highlights: { peers: false, digits: false, notes: false, clashes: true },
      },
      words: { ...element.dataset, ...byId("texts").dataset },
      inputs: [pointerInput],
      onPress: () => this.select(board.state.selected),
      onDragEnd: () => this.select(board.state.selected),
    });
    board.select(doubtful[0] ?? typos[0] ?? 0);
    return board;
  }
}
