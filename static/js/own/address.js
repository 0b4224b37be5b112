// The address holds the work, so that a reload, Back and a switch of language return to it.

/** @import {Contents, Grid} from "./grid.js" */

// Proxies refuse long addresses. A long text that could be read is in the grid anyway.
const LONGEST_TEXT = 1500;
// Safari refuses a page that changes its address many times a second.
const LULL_MS = 200;

const opened = new URLSearchParams(location.search);
/** The code of the collection that the puzzle is being brought for. */
const collection = opened.get("collection");
/** The last grid of each size by its number of cells, for a return to that size's tab. */
const grids = new Map(
  opened
    .getAll("digits")
    .filter((digits) => /^\d+$/.test(digits))
    .map((digits) => [digits.length, digits]),
);
let timer = 0;
/** @type {string | undefined} */
let waiting;

/** @param {number} size */
export const keptDigits = (size) => grids.get(size * size) ?? "0".repeat(size * size);

/** @param {number} size */
export const keptDoubts = (size) =>
  (opened.get("doubtful")?.match(/\d+/g) ?? []).map(Number).filter((cell) => cell < size * size);

/**
 * What the server reads, in a link or a form.
 * @param {Contents} contents
 */
export function fieldsOf({ digits, shape, names }) {
  const fields = new URLSearchParams({ digits, ...names });
  if (shape.variant !== "classic") fields.set("variant", shape.variant);
  if (shape.layout) fields.set("layout", shape.layout);
  if (collection) fields.set("collection", collection);
  return fields;
}

/**
 * @param {Grid} grid
 * @param {string} pasted
 */
export function keepInAddress(grid, pasted) {
  const { digits, doubtful } = grid;
  const query = fieldsOf(grid);
  grids.set(digits.length, digits);
  for (const other of grids.values()) {
    if (other !== digits && /[1-9]/.test(other)) query.append("digits", other);
  }
  if (doubtful.length) query.set("doubtful", doubtful.join("-"));
  const fits = `${new URLSearchParams({ pasted })}`.length <= LONGEST_TEXT;
  if (pasted && fits) query.set("puzzle", pasted);
  waiting = `${location.pathname}?${query}`;
  document.querySelector("[name=next]")?.setAttribute("value", waiting);
  clearTimeout(timer);
  timer = window.setTimeout(writeAddress, LULL_MS);
}

function writeAddress() {
  if (waiting) history.replaceState(null, "", waiting);
  waiting = undefined;
}

// A click may leave the page before the lull is over.
addEventListener("click", writeAddress, true);
addEventListener("submit", writeAddress, true);
