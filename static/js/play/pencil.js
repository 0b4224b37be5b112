// Two of the expert tools: while one is on, the keys write corner marks or colours.
import { all, byId, setAttribute, setShown } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { colourMove, cornerMove, moveOf } from "./moves.js";
import { announce } from "./page.js";
import { preferences } from "./preferences.js";

/** @import {Board} from "../board/board.js" */
/** @import {Play} from "./play.js" */
/** @import {Status} from "./status.js" */
/** @import {Move, Pen} from "./types.js" */
/** @typedef {"corner" | "colour"} Tool */
/**
 * @typedef {object} PencilContext The parts of the page that the tools work with.
 * @property {Play} play
 * @property {Board} board
 * @property {Pen} pen
 * @property {Status} status
 * @property {() => void} changed
 * @property {(move: Move | null, wording?: string) => void} make
 */

const COLOURS = 6;
const root = byId("pencil");
const keys = all("[data-digit]");

/** @param {string} name */
const words = (name) => root.dataset[name] ?? "";

export class Pencil {
  /** @type {Tool | null} */
  tool = null;
  #context;

  /** @param {PencilContext} context */
  constructor(context) {
    this.#context = context;
    keys.slice(0, COLOURS).forEach((key, index) => key.classList.add(`colour-${index + 1}`));
  }

  /**
   * Turns a tool on or off. Only one of notes, corner marks and colours is on at a time.
   * @param {Tool} tool
   */
  toggle(tool) {
    const { pen, changed } = this.#context;
    const turnsOn = this.tool !== tool;
    // A number in hand would change its meaning between a digit and a colour.
    if (tool === "colour" || this.tool === "colour") pen.held = null;
    this.tool = turnsOn ? tool : null;
    pen.noting = false;
    changed();
    announce(() => words(`${tool}${turnsOn ? "On" : "Off"}`));
  }

  /** Goes back to writing digits. */
  putDown() {
    if (this.tool === "colour") this.#context.pen.held = null;
    this.tool = null;
  }

  /**
   * Whether a key is for the tool. Holding still asks for a note, unless the key is a colour.
   * @param {number} digit
   * @param {boolean} asNote
   */
  takes(digit, asNote) {
    return this.tool === "colour" || (this.tool === "corner" && !(asNote && digit));
  }

  /**
   * Whether a key has no use with the tool that is on. If so, the player is told why.
   * @param {number} digit
   */
  refuses(digit) {
    const refused = this.tool === "colour" && digit > COLOURS;
    if (refused) this.#context.status.notify(words("noSuchColour"));
    return refused;
  }

  /**
   * Marks the selected cells with the tool that is on.
   * @param {number} digit 0 erases that kind of mark, and no other.
   */
  write(digit) {
    const { play, board, status, make } = this.#context;
    const { history } = play;
    const { selection } = board.state;
    const wording = selection.length > 1 ? "notedMany" : "moved";
    if (this.refuses(digit)) return;
    if (this.tool === "colour") return make(colourMove(history, selection, digit), wording);
    if (!digit) {
      const marked = selection.filter((cell) => board.state.visibleCorner(cell).length);
      return make(moveOf(marked.map((cell) => ({ cell, corner: [] }))), wording);
    }
    const move = cornerMove(history, selection, digit);
    if (move) make(move, wording);
    else status.notify(words("needsEmptyCell"));
  }

  /**
   * What a screen reader calls a key while it stands for a colour. Otherwise "".
   * @param {number} digit
   */
  nameOfKey(digit) {
    const colour = this.#context.board.element.dataset[`colour${digit}`];
    return this.tool === "colour" && colour ? fillIn(words("colourKey"), { digit, colour }) : "";
  }

  /** Shows the tools, and which of them is on. */
  draw() {
    if (!preferences.marks) this.putDown();
    setShown(root, preferences.marks);
    setAttribute(byId("controls"), "data-marks", Boolean(preferences.marks));
    setAttribute(byId("controls"), "data-pencil", this.tool ?? "");
    for (const tool of ["corner", "colour"]) {
      setAttribute(byId(tool), "aria-pressed", this.tool === tool);
    }
    for (const key of keys.slice(COLOURS)) {
      setAttribute(key, "aria-disabled", this.tool === "colour");
    }
  }
}
