// Puts a board's state on the page. It remembers what each cell shows and writes only changes.
import { setAttribute, svgElement } from "../lib/dom.js";
import { loadModule } from "../lib/load.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {BoardState} from "./state.js" */

/**
 * An SVG path along every edge that parts two regions.
 * @param {Geometry} geometry
 */
function regionBorders(geometry) {
  const { cells, regions, size } = geometry;
  let path = "";
  for (const cell of cells) {
    const row = geometry.rowOf(cell);
    const column = geometry.columnOf(cell);
    if (column > 0 && regions[cell - 1] !== regions[cell]) path += `M${column} ${row}v1`;
    if (row > 0 && regions[cell - size] !== regions[cell]) path += `M${column} ${row}h1`;
  }
  return path;
}

/**
 * @param {string} role
 * @param {HTMLElement[]} children
 */
function elementWithRole(role, children = []) {
  const node = document.createElement("div");
  node.setAttribute("role", role);
  node.append(...children);
  return node;
}

export class Drawing {
  /**
   * What was last drawn in each cell.
   * @type {{classes?: string, text?: string, notes?: number[], corner?: string, meaning?: string, selected?: boolean, patch?: string}[]}
   */
  #drawn;
  /**
   * The cells whose labels no longer fit what is drawn.
   * @type {Set<number>}
   */
  unlabelled = new Set();
  #noteColumns;
  #noteRows;
  /** @type {typeof import("./marks.js") | undefined} */
  #marks;

  /**
   * @param {HTMLElement} element
   * @param {Geometry} geometry
   * @param {AbortSignal} signal Ends the drawing.
   */
  constructor(element, geometry, signal) {
    const { size, digits } = geometry;
    this.element = element;
    this.geometry = geometry;
    this.signal = signal;
    const makeCell = () => elementWithRole("gridcell");
    element.replaceChildren(...digits.map(() => elementWithRole("row", digits.map(makeCell))));
    /** @type {HTMLElement[]} */
    this.cells = Array.from(element.querySelectorAll("[role=gridcell]"));
    this.#drawn = this.cells.map(() => ({}));

    this.layer = svgElement("g", {});
    const borders = svgElement("path", { class: "borders", d: regionBorders(geometry) });
    const frame = { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
    element.append(svgElement("svg", frame, borders, this.layer));
    element.setAttribute("role", "grid");
    element.classList.add("sudoku-board");

    this.#noteColumns = Math.ceil(Math.sqrt(size));
    this.#noteRows = Math.ceil(size / this.#noteColumns);
    element.style.setProperty("--size", `${size}`);
    element.style.setProperty("--note-columns", `${this.#noteColumns}`);
    element.style.setProperty("--note-rows", `${this.#noteRows}`);
    // Text is sized by the cell. Container units would do that, but iOS 15 has none.
    const observer = new ResizeObserver(() => {
      const { width } = element.getBoundingClientRect();
      if (width) element.style.setProperty("--cell", `${width / size}px`);
    });
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * Draws all that the eye sees.
   * @param {BoardState} state
   */
  draw(state) {
    const { highlights, highlightedDigit, shadedCells } = state;
    this.element.classList.toggle("explaining", Boolean(state.area));
    this.cells.forEach((node, cell) => {
      const digit = state.digits[cell];
      const notes = state.visibleNotes(cell);
      const cornerMarks = state.visibleCorner(cell);
      if (!this.#marks && (cornerMarks.length || state.colour[cell])) this.#fetchMarks(state);
      const cornered = cornerMarks.length ? this.#marks : undefined;
      const corner = cornered?.cornerText(cornerMarks) ?? "";
      const clashes = state.showsClash(cell);
      const litNote = highlights.notes && notes.includes(highlightedDigit) ? highlightedDigit : 0;
      const names = state.marksOf(cell);
      if (state.givens[cell]) names.push("given");
      if (clashes) names.push("clash");
      if (state.colour[cell]) names.push("coloured", `colour-${state.colour[cell]}`);
      // All that a label depends on, but for the notes. The classes below are only for the eye.
      const meaning = `${digit} ${cornerMarks} ${names.join()} ${cell === state.selected}`;
      if (shadedCells.includes(cell)) names.push("peer");
      if (highlights.digits && digit && digit === highlightedDigit) names.push("same");
      if (notes.length) names.push("noted");
      if (litNote) names.push("lit");
      if (corner) names.push("cornered");
      if (cornered?.isCrowded(notes)) names.push("crowded");

      const classes = names.join(" ");
      const drawn = this.#drawn[cell];
      let text = `${digit || ""}`;
      if (notes === drawn.notes && notes.length && corner === drawn.corner) text = `${drawn.text}`;
      else if (cornered) text = cornered.middleText(notes);
      else if (notes.length) text = this.#noteText(notes);
      const patch =
        cornered && litNote ? cornered.middlePosition(notes, litNote) : this.#notePosition(litNote);
      const selected = state.selection.includes(cell);
      if (classes !== drawn.classes) node.className = classes;
      if (patch !== drawn.patch) node.style.backgroundPosition = patch;
      if (corner !== (drawn.corner ?? "")) node.dataset.corner = corner;
      if (text !== drawn.text) node.textContent = text;
      if (selected !== drawn.selected) node.setAttribute("aria-selected", `${selected}`);
      if (meaning !== drawn.meaning || text !== drawn.text) this.unlabelled.add(cell);
      this.#drawn[cell] = { classes, text, notes, corner, meaning, selected, patch };
    });
  }

  /**
   * Fetches what corner marks and colours need, and draws again. After a failure, a later draw does.
   * @param {BoardState} state
   */
  async #fetchMarks(state) {
    const { marksModule, marksStyles } = this.element.dataset;
    const marks = marksModule && (await loadModule(marksModule, marksStyles));
    if (!marks || this.#marks || this.signal.aborted) return;
    this.#marks = marks;
    this.draw(state);
  }

  /**
   * Writes what only a screen reader or the Tab key meets.
   * @param {BoardState} state
   * @param {number} cell
   * @param {string} name
   */
  label(state, cell, name) {
    this.unlabelled.delete(cell);
    const node = this.cells[cell];
    setAttribute(node, "aria-label", name);
    if (state.selected < 0) return;
    setAttribute(node, "aria-readonly", state.givens[cell] > 0);
    setAttribute(node, "tabindex", cell === state.selected ? 0 : -1);
  }

  /**
   * Notes are one text, set out by spaces, because an element for each doubles the cost of a tap.
   * @param {number[]} notes
   */
  #noteText(notes) {
    let text = "";
    for (const digit of this.geometry.digits) {
      text += notes.includes(digit) ? digit : " ";
      text += digit % this.#noteColumns ? " " : "\n";
    }
    return text;
  }

  /**
   * Where in its cell the patch behind a highlighted note goes.
   * @param {number} digit
   */
  #notePosition(digit) {
    if (!digit) return "";
    const across = ((digit - 1) % this.#noteColumns) / (this.#noteColumns - 1);
    const down = Math.floor((digit - 1) / this.#noteColumns) / (this.#noteRows - 1);
    return `${5 + 90 * across}% ${5 + 90 * down}%`;
  }
}
