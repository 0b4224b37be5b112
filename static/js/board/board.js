// A Sudoku board in an element. A page can have any number of them. See docs/architecture.md.
import { afterPaint } from "../lib/after-paint.js";
import { Drawing } from "./drawing.js";
import { CLASSIC } from "./geometry.js";
import { BoardState } from "./state.js";

/**
 * @typedef {object} Options
 * @property {Partial<BoardState>} [state] What the board shows at first.
 * @property {((board: Board) => void)[]} [inputs] Ways to use it. With none, it is only looked at.
 * @property {Record<string, string | undefined>} [words] The element's `data-` values by default.
 * @property {HTMLElement | Document} [keysFrom] Where keys are heard: the element by default.
 * @property {(digit: number, asNote: boolean) => void} [onDigit] A digit was typed; 0 erases.
 *   Without this handler, the board writes the digit itself.
 * @property {(asNote: boolean) => void} [onPress] The selected cell was tapped or held.
 * @property {() => void} [onDragEnd] A drag selected several cells.
 */

export class Board {
  #drawing;
  #lifetime = new AbortController();
  /** Aborts when the board is destroyed. */
  signal = this.#lifetime.signal;

  /**
   * @param {HTMLElement} element
   * @param {Options} options
   */
  constructor(element, geometry = CLASSIC, options = {}) {
    this.element = element;
    this.geometry = geometry;
    this.options = options;
    this.state = Object.assign(new BoardState(geometry), options.state);
    if (!options.state?.digits) this.state.digits = this.state.givens;
    this.#drawing = new Drawing(element, geometry, this.signal);
    this.cells = this.#drawing.cells;
    /** An SVG group over the cells, for the page to draw in. A cell is one unit wide. */
    this.layer = this.#drawing.layer;
    geometry.decorate(this);
    for (const addInput of options.inputs ?? []) addInput(this);
    this.set({});
  }

  /**
   * Changes the named parts of the state, and shows the result. Lists are replaced, never edited.
   * @param {Partial<BoardState>} changes
   */
  set(changes) {
    Object.assign(this.state, changes);
    this.#drawing.draw(this.state);
    afterPaint(this.#labelCells);
  }

  /**
   * Adds a listener that lasts no longer than the board.
   * @template {keyof HTMLElementEventMap} Type
   * @param {EventTarget} target
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, /** @type {EventListener} */ (listener), { signal: this.signal });
  }

  /** Removes every listener, observer and timer. The element stays as it was last drawn. */
  destroy() {
    this.#lifetime.abort();
  }

  /** Gives a board that takes input its one tab stop: the first blank. */
  startSelection() {
    if (this.state.selected >= 0) return;
    this.element.setAttribute("aria-multiselectable", "true");
    this.select(Math.max(0, this.state.digits.indexOf(0)));
  }

  /**
   * @param {number} cell
   * @param {boolean} extend Whether the cells that are selected already stay so.
   */
  select(cell, extend = false) {
    const kept = extend ? this.state.selection.filter((other) => other !== cell) : [];
    this.set({ selected: cell, selection: [...kept, cell] });
  }

  /**
   * Adds a cell to the selection, or takes it out if others are selected too.
   * @param {number} cell
   */
  toggleSelected(cell) {
    const { selection } = this.state;
    const others = selection.filter((other) => other !== cell);
    if (!others.length || !selection.includes(cell)) return this.select(cell, true);
    this.set({ selected: others[others.length - 1], selection: others });
  }

  /** Moves the focus to the selected cell. */
  focus() {
    const { selected } = this.state;
    // A screen reader says the name at once, so this one cannot wait for the paint.
    this.#drawing.label(this.state, selected, this.describe(selected));
    this.cells[selected].focus();
  }

  /**
   * Hands a digit for the selected cell to the page, or writes it if the page has no handler.
   * @param {number} digit 0 erases.
   */
  enter(digit, asNote = false) {
    if (this.options.onDigit) return this.options.onDigit(digit, asNote);
    const { selected, givens } = this.state;
    if (givens[selected]) return;
    const digits = [...this.state.digits];
    const notes = [...this.state.notes];
    const noted = notes[selected];
    if (!asNote) digits[selected] = digit;
    else if (noted.includes(digit)) notes[selected] = noted.filter((note) => note !== digit);
    else notes[selected] = [...noted, digit].sort();
    this.set({ digits, notes });
  }

  /**
   * What a screen reader calls the cell.
   * @param {number} cell
   */
  describe(cell) {
    return this.state.describe(cell, this.options.words ?? this.element.dataset);
  }

  #labelCells = () => {
    for (const cell of this.#drawing.unlabelled) {
      this.#drawing.label(this.state, cell, this.describe(cell));
    }
  };
}
