// Row and column labels beside a board, named as hints name cells: R4 and C7 meet in R4C7.
// The few styles are set here, so that a page needs no style sheet for them.
import { svgElement } from "../lib/dom.js";

/** @import {Board} from "./board.js" */

const GUTTER = "clamp(9.5px, 2.2vmin, 18px)";
/** The board borrows this much on each side, which keeps its cells 34 px wide on a small phone. */
const BORROWED = "4px";
const MAKING_ROOM = {
  width: `calc(100% + 2 * ${BORROWED} - ${GUTTER})`,
  "margin-top": `calc(${GUTTER} - ${BORROWED})`,
  "margin-right": `-${BORROWED}`,
  "margin-bottom": `-${BORROWED}`,
  "margin-left": `calc(${GUTTER} - ${BORROWED})`,
  // A board that contained its paint would cut the labels off.
  contain: "size layout",
};

/**
 * @param {Board} board
 * @param {boolean} on
 */
export function showLabels({ element, geometry }, on) {
  const shown = element.querySelector(".labels");
  if (Boolean(shown) === on) return;
  if (shown) shown.remove();
  else element.append(makeLabels(geometry.size));
  for (const [name, value] of Object.entries(MAKING_ROOM)) {
    element.style.setProperty(name, on ? value : "");
  }
}

/** @param {number} size */
function makeLabels(size) {
  const labels = svgElement("svg", { class: "labels", "aria-hidden": "true" });
  Object.assign(labels.style, {
    overflow: "visible",
    fill: "currentColor",
    color: "var(--muted)",
    fontSize: `max(12px, 0.8 * ${GUTTER})`,
    fontWeight: "600",
    textAnchor: "middle",
  });
  for (let line = 1; line <= size; line++) {
    const middle = `${(100 * (line - 0.5)) / size}%`;
    labels.append(
      svgElement("text", { x: middle, y: "-0.28em" }, `C${line}`),
      // A row's letter stands over its number, since the gutter is one character wide.
      svgElement("text", { x: "-0.56em", y: middle, dy: "-0.12em" }, "R"),
      svgElement("text", { x: "-0.56em", y: middle, dy: "0.85em" }, `${line}`),
    );
  }
  return labels;
}
