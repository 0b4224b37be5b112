// The form at /own/. Its grid is a board of text fields, which marks clashes as they are typed.
// The server reads pasted text, and the address keeps the digits when the page is left.
import { Board } from "./board/board.js";
import { fieldInput } from "./board/fields.js";
import { CLASSIC } from "./board/geometry.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("own"));
const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("puzzle"));
const edited = /** @type {HTMLInputElement} */ (form.querySelector("[name=edited]"));
const grid = /** @type {HTMLElement} */ (form.querySelector("[role=grid]"));
const fields = [...grid.querySelectorAll("input")];
const PREVIEW_DELAY_MS = 200;
// Proxies refuse long addresses. A long text that could be read is in the grid anyway.
const LONGEST_TEXT_IN_ADDRESS = 1500;
let edits = 0;

const board = new Board(grid, CLASSIC, {
  inputs: [fieldInput],
  onDigit() {
    clearSuspects();
    noteEdit("grid");
  },
});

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
  const body = new URLSearchParams({ puzzle: box.value, preview: "1" });
  const headers = { "X-CSRFToken": form.csrfmiddlewaretoken.value };
  const reply = await fetch(form.action, { method: "POST", headers, body });
  /** @type {{cells: string[]}} */
  const { cells } = await reply.json();
  if (edit !== edits) return;
  // The board leaves a character that is no digit where it is, so the fields are emptied first.
  for (const field of fields) field.value = "";
  board.set({ digits: cells.map(Number) });
  clearSuspects();
}

box.addEventListener("input", () => noteEdit("paste"));

// A cell would keep only one digit of a whole puzzle.
grid.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.trim().length < 2) return;
  event.preventDefault();
  box.value = text;
  noteEdit("paste");
});

/** The address takes the digits, so that a reload, Back and a switch of language return to them. */
function keepInAddress() {
  const query = new URLSearchParams({ digits: board.state.digits.join("") });
  const fits = encodeURIComponent(box.value).length <= LONGEST_TEXT_IN_ADDRESS;
  if (box.value && edited.value !== "grid" && fits) query.set("puzzle", box.value);
  const address = `${location.pathname}?${query}`;
  history.replaceState(null, "", address);
  document.querySelector("[name=next]")?.setAttribute("value", address);
}

document.addEventListener("submit", () => {
  // This calls off a waiting change of address, which would disturb the page that is loading.
  edits++;
  keepInAddress();
});
