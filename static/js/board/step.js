// Draws a step of the API on a board: its candidates, marks and links. It needs css/step.css.
// The server decides what is marked (games/learn/marking.py). This only lays it out.
import { element, svgElement } from "../lib/dom.js";

/** @import {Board} from "./board.js" */
/** @import {Geometry} from "./geometry.js" */

/**
 * @typedef {[cell: number, digit: number]} Candidate
 * @typedef {{kind: string, start: Candidate, end: Candidate, directed: boolean}} Link
 * @typedef {{kind: string, cell: number, digit: number}} Mark
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} StepDrawing
 * @property {Candidate[]} candidates
 * @property {Mark[]} marks
 * @property {Link[]} links
 * @property {Candidate[]} start
 * @property {{kind: string, text: string}[]} legend
 *
 * @typedef {{text: string, area: number[], cells: number[], targets: number[]}} Stage
 *
 * @typedef {object} Step A piece of reasoning: where to look, why, and the move.
 * @property {string} title
 * @property {string | null} technique
 * @property {string | null} learn_url
 * @property {Stage[]} stages
 * @property {{cell: number, notes?: number[]}[]} candidates
 * @property {StepDrawing | null} drawing
 * @property {Step[]} [rests_on]
 */

const WHY = 1;
const MOVE = 2;
/** The marks that give the move away. */
const OUTCOMES = ["removed", "placed"];
/** The marks that go around a digit which is there already. */
const RINGS = ["start", "ruling", "wrong"];

// Lengths are in the units of the lessons' diagrams.
const CELL = 60;
const WHOLE_CELL = { width: 57, height: 57, drop: 0, scale: 1 };
const IN_CAGE = { width: 47, height: 47, drop: 0, scale: 0.85 };
const UNDER_SUM = { width: 47, height: 39, drop: 6.5, scale: 0.75 };
const RADIUS = 11;
const START_RADIUS = 14.5;
/**
 * The degrees off the straight way at which a link may leave a mark, best first. None is 0, since
 * straight links along one line would hide each other and the candidates between.
 */
const TURNS = [14, -14, 45, -45, 70, -70];
const LOOP_TURNS = [100, -100];
/** How far a link keeps to the direction in which it left a mark. */
const LONGEST_REACH = 70;
const LOOP = 28;

/**
 * Shows a stage of the step in place of any other: 0 is where to look, 1 why, and 2 the move too.
 * The step's candidates are shown in place of the board's own notes, which stay in its state.
 * @param {Board} board
 * @param {Step} step
 * @param {{stage?: number}} options
 */
export function drawStep(board, step, { stage = MOVE } = {}) {
  removePicture(board);
  const { area, cells, targets } = shadingOf(step, stage);
  board.set({ area, marks: { ...board.state.marks, reason: cells, target: targets } });
  if (stage < WHY || !step.drawing) return;
  board.element.classList.add("showing-step");
  const removes = step.drawing.marks.some(({ kind }) => kind === "removed");
  board.element.classList.toggle("removing", removes);
  board.layer.append(picture(board.geometry, step.drawing, stage));
}

/** @param {Board} board */
export function clearStep(board) {
  removePicture(board);
  board.set({ area: null, marks: { ...board.state.marks, reason: [], target: [] } });
}

/**
 * The cells that a stage shades. The reason's area stays in sight with the move.
 * @param {Step} step
 * @param {number} stage
 */
export function shadingOf({ stages }, stage) {
  return { ...stages[stage], area: stages[Math.min(stage, WHY)].area };
}

/**
 * Fills a list with what the stage's marks and links mean.
 * @param {HTMLElement} list A `ul` of the class `step-legend`.
 * @param {Step | undefined} step With none, the list is hidden.
 * @param {{stage?: number}} options
 */
export function drawLegend(list, step, { stage = MOVE } = {}) {
  const { legend = [], marks = [], links = [], start = [] } = step?.drawing ?? {};
  const kinds = [...marksOnShow(marks, stage), ...links].map(({ kind }) => kind);
  if (start.length) kinds.push("start");
  const meanings = legend.filter(({ kind }) => isShown(kind, stage) && kinds.includes(kind));
  const items = meanings.map(({ kind, text }) => {
    const key = svgElement("svg", {
      class: "step",
      viewBox: "-17 -17 34 34",
      "aria-hidden": "true",
    });
    if (kind === "strong" || kind === "weak") {
      key.append(svgElement("path", { class: kind, d: "M-17 0h34" }));
    } else if (kind === "start") {
      key.append(glyph("start"), glyph("opposite"));
    } else {
      key.append(glyph(kind));
    }
    return element("li", {}, key, text);
  });
  list.replaceChildren(...items);
  list.hidden = !items.length;
}

/**
 * A sentence that another follows. A Chinese full stop carries its own space.
 * @param {string} sentence
 */
export const spaced = (sentence) => sentence.replace(/[^。]$/, "$& ");

/** @param {Board} board */
function removePicture(board) {
  board.layer.querySelector(".step")?.remove();
  board.element.classList.remove("showing-step", "removing");
}

/**
 * @param {string} kind
 * @param {number} stage
 */
function isShown(kind, stage) {
  return stage >= (OUTCOMES.includes(kind) ? MOVE : WHY);
}

/**
 * A candidate keeps only the last of its marks, and a ring around that.
 * @param {Mark[]} marks
 * @param {number} stage
 */
function marksOnShow(marks, stage) {
  /** @param {Mark} mark */
  const keyOf = ({ kind, cell, digit }) => `${cell}:${digit}:${RINGS.includes(kind)}`;
  const shown = marks.filter(({ kind }) => isShown(kind, stage));
  return [...new Map(shown.map((mark) => [keyOf(mark), mark])).values()];
}

/**
 * @param {Geometry} geometry
 * @param {StepDrawing} drawing
 * @param {number} stage
 */
function picture(geometry, { candidates, marks, links, start }, stage) {
  const notes = candidates.map(([cell, digit]) => ({ kind: "note", cell, digit }));

  /** @param {Mark} mark */
  function place({ kind, cell, digit }) {
    const node = glyph(kind, RINGS.includes(kind) ? "" : `${digit}`);
    // A digit that is placed with no rivals in sight fills its cell.
    const alone = !notes.some((note) => note.cell === cell && note.digit !== digit);
    const fills = kind === "ruling" || (kind === "placed" && alone);
    const { x, y } = fills ? middleOf(geometry, cell) : positionOf(geometry, [cell, digit]);
    const scale = notesBox(geometry, cell).scale * (fills ? 2.2 : 1);
    node.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    Object.assign(node.dataset, { cell, digit });
    return node;
  }

  const glyphs = marksOnShow([...notes, ...marks], stage);
  const marked = marks.map(({ cell, digit }) => positionOf(geometry, [cell, digit]));
  const curves = links.map((link) => curve(geometry, link, marked));
  const group = svgElement("g", { class: "step", transform: `scale(${1 / CELL})` });
  group.append(
    ...glyphs.filter(({ kind }) => kind === "note").map(place),
    ...curves.flat(),
    ...start.map(([cell, digit]) => place({ kind: "start", cell, digit })),
    ...glyphs.filter(({ kind }) => kind !== "note").map(place),
  );
  return group;
}

/**
 * A digit in its mark, around the origin. Each kind has a shape of its own.
 * @param {string} kind
 */
function glyph(kind, digit = "") {
  const node = svgElement("g", { class: kind });
  if (kind === "wrong") {
    node.append(svgElement("path", { d: "M0-16 16 0 0 16-16 0z" }));
  } else if (OUTCOMES.includes(kind)) {
    node.append(svgElement("rect", { x: -10.5, y: -10.5, width: 21, height: 21, rx: 2 }));
  } else if (kind !== "note") {
    node.append(svgElement("circle", { r: kind === "start" ? START_RADIUS : RADIUS }));
  }
  if (kind === "removed") node.append(svgElement("path", { d: "M-12 12 12-12" }));
  if (digit) node.append(svgElement("text", { dy: "0.36em" }, digit));
  return node;
}

/**
 * A link's line, and its arrowhead if it has a direction and room for one.
 * @param {Geometry} geometry
 * @param {Link} link
 * @param {Point[]} marked Where the marks are.
 */
function curve(geometry, { kind, start, end, directed }, marked) {
  const from = positionOf(geometry, start);
  const to = positionOf(geometry, end);
  const length = distance(from, to);
  // Marks that touch would hide a flat link, so theirs loops around them.
  const touching = length < 3 * RADIUS;
  const reach = touching ? LOOP : Math.min(length / 3, LONGEST_REACH);
  const obstacles = marked.filter((mark) => distance(mark, from) && distance(mark, to));

  /**
   * The control point at one end. A link that left under another mark would seem to be that one's.
   * @param {Point} tip
   * @param {Point} other
   * @param {number} side Opposite at the two ends, which bows the link one way.
   */
  function control(tip, other, side) {
    const turns = (touching ? LOOP_TURNS : TURNS).map((turn) => turn * side);
    /** @param {number} turn */
    const isClear = (turn) => {
      const passed = towards(tip, other, turn, 2 * RADIUS);
      const onBoard = [passed.x, passed.y].every((at) => at > 0 && at < geometry.size * CELL);
      return onBoard && obstacles.every((mark) => distance(mark, passed) > 1.7 * RADIUS);
    };
    return towards(tip, other, turns.find(isClear) ?? turns[0], reach);
  }

  const first = control(from, to, -1);
  const last = control(to, from, 1);
  const d = `M${from.x} ${from.y}C${first.x} ${first.y} ${last.x} ${last.y} ${to.x} ${to.y}`;
  const line = svgElement("path", { class: kind, d });
  if (!directed || touching) return [line];
  const degrees = (Math.atan2(to.y - last.y, to.x - last.x) * 180) / Math.PI;
  const arrow = svgElement("path", {
    class: "arrow",
    d: `M${1 - RADIUS} 0l-13-7v14z`,
    transform: `translate(${to.x} ${to.y}) rotate(${degrees})`,
  });
  return [line, arrow];
}

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * The point at `length` from `tip`, so many degrees off the straight way to `other`.
 * @param {Point} tip
 * @param {Point} other
 * @param {number} degrees
 * @param {number} length
 */
function towards(tip, other, degrees, length) {
  const angle = Math.atan2(other.y - tip.y, other.x - tip.x) + (degrees * Math.PI) / 180;
  return { x: tip.x + length * Math.cos(angle), y: tip.y + length * Math.sin(angle) };
}

/**
 * @param {Geometry} geometry
 * @param {number} cell
 * @returns {Point}
 */
function middleOf(geometry, cell) {
  return { x: (geometry.columnOf(cell) + 0.5) * CELL, y: (geometry.rowOf(cell) + 0.5) * CELL };
}

/**
 * A candidate stands where the board would put it as a note.
 * @param {Geometry} geometry
 * @param {Candidate} candidate
 * @returns {Point}
 */
function positionOf(geometry, [cell, digit]) {
  const columns = Math.ceil(Math.sqrt(geometry.size));
  const rows = Math.ceil(geometry.size / columns);
  const column = (digit - 1) % columns;
  const row = Math.floor((digit - 1) / columns);
  const { x, y } = middleOf(geometry, cell);
  const { width, height, drop } = notesBox(geometry, cell);
  return {
    x: x + ((column + 0.5) / columns - 0.5) * width,
    y: y + ((row + 0.5) / rows - 0.5) * height + drop,
  };
}

/**
 * The room that a cell has for candidates, and the scale of their marks.
 * @param {Geometry & {cageAt?: ({cells: number[]} | undefined)[]}} geometry
 * @param {number} cell
 */
function notesBox({ cageAt }, cell) {
  const cage = cageAt?.[cell];
  if (!cage) return WHOLE_CELL;
  return cell === Math.min(...cage.cells) ? UNDER_SUM : IN_CAGE;
}
