// The form at /own/: moves through the grid as digits are typed, and keeps them when the page is left.
// The server reads pasted text and finds clashes.
const form = /** @type {HTMLFormElement} */ (document.getElementById("own"));
const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("puzzle"));
const edited = /** @type {HTMLInputElement} */ (form.querySelector("[name=edited]"));
const cells = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=cell]")]);
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };
const PREVIEW_DELAY_MS = 200;
// Proxies refuse long addresses. A long text that could be read is in the grid anyway.
const LONGEST_TEXT_IN_ADDRESS = 1500;
let edits = 0;

const digits = () => cells.map((input) => (/^[1-9]$/.test(input.value) ? input.value : "0")).join("");

/** @param {"grid" | "paste"} input */
function noteEdit(input) {
  edited.value = input;
  const edit = ++edits;
  // Safari refuses a page that changes its address many times a second.
  setTimeout(() => edit === edits && keepInAddress(), PREVIEW_DELAY_MS);
  if (input === "grid" && !form.querySelector("[aria-invalid=true], .suspect")) return;
  // Without a preview the form still works, and grading names the fault.
  setTimeout(() => edit === edits && preview(edit).catch(() => {}), PREVIEW_DELAY_MS);
}

/**
 * Shows the puzzle as the server reads it, unless it has been edited again meanwhile.
 * @param {number} edit
 */
async function preview(edit) {
  const body = new URLSearchParams({
    puzzle: edited.value === "paste" ? box.value : digits(),
    preview: "1",
  });
  if (!body.get("puzzle")?.trim()) return;
  const headers = { "X-CSRFToken": form.csrfmiddlewaretoken.value };
  const reply = await fetch(form.action, { method: "POST", headers, body });
  /** @type {{cells: string[], clashes: number[]}} */
  const read = await reply.json();
  if (edit !== edits) return;
  cells.forEach((input, cell) => {
    input.value = read.cells[cell];
    input.setAttribute("aria-invalid", String(read.clashes.includes(cell)));
    input.classList.remove("suspect");
    input.removeAttribute("aria-describedby");
  });
}

box.addEventListener("input", () => noteEdit("paste"));

cells.forEach((input, cell) => {
  // With the limit, a digit typed beside another would be dropped rather than replace it.
  input.removeAttribute("maxlength");
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", (event) => {
    const typed = (/** @type {InputEvent} */ (event).data ?? input.value).normalize("NFKC").slice(-1);
    const fillsCell = /^[\d. ]$/.test(typed);
    input.value = (fillsCell ? typed : input.value).replace(/[^1-9]/g, "").slice(-1);
    noteEdit("grid");
    if (fillsCell) cells[cell + 1]?.focus();
  });
  input.addEventListener("keydown", (event) => {
    const step = event.key === "Backspace" && !input.value ? -1 : STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    cells[cell + step]?.focus();
  });
  // A cell would keep only one digit of a whole puzzle.
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().length < 2) return;
    event.preventDefault();
    box.value = text;
    noteEdit("paste");
  });
});

/** The address takes the digits, so that a reload, Back and a switch of language return to them. */
function keepInAddress() {
  const query = new URLSearchParams({ digits: digits() });
  const fits = encodeURIComponent(box.value).length <= LONGEST_TEXT_IN_ADDRESS;
  if (box.value && edited.value !== "grid" && fits) query.set("puzzle", box.value);
  const address = `${location.pathname}?${query}`;
  history.replaceState(null, "", address);
  document.querySelector("[name=next]")?.setAttribute("value", address);
}

document.addEventListener("submit", keepInAddress);
