// Moves through a grid of inputs as its digits are typed.
const cells = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[name=cell]")]);
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

cells.forEach((input, cell) => {
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => {
    const typed = input.value.normalize("NFKC");
    input.value = /^[1-9]$/.test(typed) ? typed : "";
    if (/^[\d. ]$/.test(typed)) cells[cell + 1]?.focus();
  });
  input.addEventListener("keydown", (event) => {
    const step = event.key === "Backspace" && !input.value ? -1 : STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    cells[cell + step]?.focus();
  });
  // A cell would keep only the first digit of a whole puzzle.
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim().length < 2) return;
    event.preventDefault();
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("puzzle"));
    box.value = text;
    box.focus();
  });
});
