// The form at /own/. Its grid is a board of text fields, which marks clashes as they are typed.
// The server reads pasted text, and the address keeps the digits when the page is left.
import { Board } from "./board/board.js";
import { elementWithRole } from "./board/drawing.js";
import { fieldInput } from "./board/fields.js";
import { geometryOf } from "./board/variants.js";
import { byId, element, readJson } from "./lib/dom.js";
import { fillIn } from "./lib/text.js";

/** @typedef {import("./board/variants.js").Shape & {layout: string, rule: string}} Shape */

const form = /** @type {HTMLFormElement} */ (byId("own"));
const box = /** @type {HTMLTextAreaElement} */ (byId("puzzle"));
const edited = /** @type {HTMLInputElement} */ (form.querySelector("[name=edited]"));
const tabs = [...form.querySelectorAll("a")].filter((link) => link.dataset.variant);
const rule = byId("rule");
/** @type {{shown: Shape, classic: Shape}} */
const shapes = readJson("shapes");
let grid = /** @type {HTMLElement} */ (form.querySelector("[role=grid]"));
let shape = shapes.shown;
const PREVIEW_DELAY_MS = 200;
// Proxies refuse long addresses. A long text that could be read is in the grid anyway.
const LONGEST_TEXT_IN_ADDRESS = 1500;
let edits = 0;
// The last grid of each size by its number of cells, for a return to that size's tab.
const kept = new Map(
  new FormData(form).getAll("digits").map((digits) => [`${digits}`.length, `${digits}`]),
);

let board = makeBoard();

function makeBoard() {
  // A cell would keep only one digit of a whole puzzle.
  grid.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().length < 2) return;
    event.preventDefault();
    box.value = text;
    noteEdit("paste");
  });
  return new Board(grid, geometryOf(shape), {
    inputs: [fieldInput],
    onDigit() {
      clearSuspects();
      noteEdit("grid");
    },
  });
}

/**
 * A cell like those that the page came with.
 * @param {number} row From 1.
 * @param {number} column From 1.
 */
function makeCell(row, column) {
  const field = element("input", { id: `r${row}c${column}`, name: "cell", inputMode: "numeric" });
  field.setAttribute("aria-label", fillIn(grid.dataset.label, { row, column }));
  return elementWithRole("gridcell", [field]);
}

/**
 * Puts an empty grid of another shape in the place of the one that is shown.
 * @param {Shape} next
 */
function reshape(next) {
  keepGrid();
  shape = next;
  const fresh = /** @type {HTMLElement} */ (grid.cloneNode(false));
  fresh.className = `sudoku-board own-${shape.variant}`;
  fresh.removeAttribute("style");
  for (let row = 1; row <= shape.size; row++) {
    const cells = elementWithRole("row");
    for (let column = 1; column <= shape.size; column++) cells.append(makeCell(row, column));
    fresh.append(cells);
  }
  board.destroy();
  grid.replaceWith(fresh);
  grid = fresh;
  board = makeBoard();
  form.variant.value = shape.variant;
  form.layout.value = shape.layout;
  rule.textContent = shape.rule;
  for (const tab of tabs) {
    if (tab.dataset.variant === shape.variant) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

function keepGrid() {
  const digits = board.state.digits.join("");
  kept.set(digits.length, digits);
}

/** The server's guesses at a typo are about the digits that it was sent. */
function clearSuspects() {
  for (const field of grid.querySelectorAll(".suspect")) {
    field.classList.remove("suspect");
    field.removeAttribute("aria-describedby");
  }
}

/** @param {"grid" | "paste"} input */
function noteEdit(input) {
  edited.value = input;
  const edit = ++edits;
  // This waits for a lull, as Safari refuses a page that changes its address many times a second.
  setTimeout(() => {
    if (edit !== edits) return;
    keepInAddress();
    // Without a preview the form still works, and grading names the fault.
    if (input === "paste") previewPaste(edit).catch(() => {});
  }, PREVIEW_DELAY_MS);
}

/**
 * Shows the pasted puzzle as the server reads it, unless the form has been edited again meanwhile.
 * @param {number} edit
 */
async function previewPaste(edit) {
  if (!box.value.trim()) return;
  const body = new URLSearchParams({ puzzle: box.value, variant: shape.variant, preview: "1" });
  const headers = { "X-CSRFToken": form.csrfmiddlewaretoken.value };
  const reply = await fetch(form.action, { method: "POST", headers, body });
  /** @type {{cells: string[], shape?: Shape}} */
  const { cells, shape: pasted = shapes.classic } = await reply.json();
  if (edit !== edits) return;
  if (pasted.variant !== shape.variant || pasted.layout !== shape.layout) reshape(pasted);
  // The board leaves a character that is no digit where it is, so the fields are emptied first.
  for (const field of grid.querySelectorAll("input")) field.value = "";
  board.set({ digits: cells.map(Number) });
  clearSuspects();
  keepInAddress();
}

box.addEventListener("input", () => noteEdit("paste"));

// The digits go along, so that a diagonal that was typed as a classic need not be typed again.
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    edits++;
    const query = keepInAddress();
    query.set("variant", tab.dataset.variant ?? "");
    query.delete("layout");
    tab.search = `${query}`;
  });
}

/** The address takes the digits, so that a reload, Back and a switch of language return to them. */
function keepInAddress() {
  keepGrid();
  const query = new URLSearchParams([...kept.values()].map((digits) => ["digits", digits]));
  if (shape.variant !== "classic") query.set("variant", shape.variant);
  if (shape.layout) query.set("layout", shape.layout);
  const fits = encodeURIComponent(box.value).length <= LONGEST_TEXT_IN_ADDRESS;
  if (box.value && edited.value !== "grid" && fits) query.set("puzzle", box.value);
  const address = `${location.pathname}?${query}`;
  history.replaceState(null, "", address);
  document.querySelector("[name=next]")?.setAttribute("value", address);
  return query;
}

document.addEventListener("submit", () => {
  // This calls off a waiting change of address, which would disturb the page that is loading.
  edits++;
  keepInAddress();
});
