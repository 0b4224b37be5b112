// Draws a variant's diagonals and cages, once, under the page's own drawing. It needs variants.css.
import { svgElement } from "../lib/dom.js";

/** @import {Board} from "./board.js" */
/** @import {Cage} from "./cages.js" */
/** @import {VariantGeometry} from "./variants.js" */

// Lengths are in cells.
/** How far inside its cells a cage's outline runs. */
const INSET = 0.09;
/** The outline leaves a gap for the sum: this high, and this wide for each of its digits. */
const SUM_HEIGHT = 0.33;
const SUM_DIGIT_WIDTH = 0.2;
/** Browsers round the size of very small text, so sums are set this much larger and scaled down. */
const TEXT_SCALE = 60;
/** A cell's sides, each as a step across and a step down. */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * @param {Board} board
 * @param {VariantGeometry} geometry
 */
export function drawVariant({ element, cells, layer }, geometry) {
  const { variant, size, diagonals, cages } = geometry;
  element.dataset.variant = variant;
  if (diagonals.length) {
    const d = `M0 0L${size} ${size}M${size} 0L0 ${size}`;
    layer.before(svgElement("path", { class: "diagonals", d }));
    layer.before(svgElement("path", { class: "diagonal-joints", d }));
  }
  if (!cages.length) return;
  const d = cages.map((cage) => outline(geometry, cage)).join("");
  const sums = svgElement("g", { class: "sums", transform: `scale(${1 / TEXT_SCALE})` });
  for (const cage of cages) {
    const first = Math.min(...cage.cells);
    const x = (geometry.columnOf(first) + 0.06) * TEXT_SCALE;
    const y = (geometry.rowOf(first) + 0.27) * TEXT_SCALE;
    sums.append(svgElement("text", { x, y }, `${cage.sum}`));
    // The cell's marks make room for it.
    cells[first].dataset.sum = `${cage.sum}`;
  }
  layer.before(svgElement("path", { class: "cages", d }), sums);
}

/**
 * An SVG path just inside each edge of the cage.
 * @param {VariantGeometry} geometry
 * @param {Cage} cage
 */
function outline(geometry, { sum, cells }) {
  /** @type {(x: number, y: number) => boolean} */
  const holds = (x, y) => x >= 0 && x < geometry.size && cells.includes(y * geometry.size + x);
  const first = Math.min(...cells);
  let path = "";
  for (const cell of cells) {
    const x = geometry.columnOf(cell);
    const y = geometry.rowOf(cell);
    for (const [outX, outY] of SIDES.filter(([across, down]) => !holds(x + across, y + down))) {
      const [from, to] = [-1, 1].map((way) => {
        const alongX = outY ? way : 0;
        const alongY = outX ? way : 0;
        // A line stops short at an outer corner, and runs on into an inner one.
        let reach = 0.5;
        if (!holds(x + alongX, y + alongY)) reach -= INSET;
        else if (holds(x + alongX + outX, y + alongY + outY)) reach += INSET;
        if (cell === first && way < 0 && outX + outY < 0) {
          reach = 0.5 - (outX ? SUM_HEIGHT : INSET + SUM_DIGIT_WIDTH * `${sum}`.length);
        }
        const endX = x + 0.5 + outX * (0.5 - INSET) + alongX * reach;
        const endY = y + 0.5 + outY * (0.5 - INSET) + alongY * reach;
        return `${endX.toFixed(2)} ${endY.toFixed(2)}`;
      });
      path += `M${from}L${to}`;
    }
  }
  return path;
}
