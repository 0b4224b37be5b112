// The keypad and the keyboard.
import { readKey } from "../board/keyboard.js";
import { onTap } from "../board/taps.js";
import { all, byId, setShown } from "../lib/dom.js";
import { DOUBLE_TAP_MS } from "../lib/time.js";

/** @import {Grid} from "./grid.js" */

const keypad = byId("keypad");

/** @param {Grid} grid */
export function listenToKeys(grid) {
  let confirmedAt = -Infinity;

  /** @param {HTMLElement} key */
  function press(key) {
    if (key.dataset.digit) grid.type(Number(key.dataset.digit));
    else if (key.id === "erase") grid.erase();
    // A double tap must not confirm the next cell unseen.
    else if (performance.now() - confirmedAt > DOUBLE_TAP_MS) {
      confirmedAt = performance.now();
      grid.confirm();
    }
  }

  onTap(keypad, "button", press, { holdable: false });
  // The focus stays where it is, or Space would press the clicked key again.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    const act = actionOf(event, grid);
    if (!act) return;
    event.preventDefault();
    grid.board.element.classList.remove("pointed-at");
    grid.board.focus();
    act();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Grid} grid
 * @returns {(() => void) | undefined}
 */
function actionOf(event, grid) {
  const { key, repeat } = event;
  const target = /** @type {Element} */ (event.target);
  if (target.matches("textarea") || document.querySelector("dialog[open]")) return;
  const isDot = /^[.。]$/.test(key) && !(event.ctrlKey || event.metaKey || event.altKey);
  const { state, geometry } = grid.board;
  const meaning = isDot ? { digit: 0 } : readKey(event, state.selected, geometry);
  if (!meaning || (meaning.press && target.matches("a, button, input"))) return;
  const { cell, digit = 0 } = meaning;
  if (cell !== undefined) return () => grid.select(cell);
  if (key === "Backspace" || key === "Delete") return () => grid.erase(key === "Backspace");
  if (repeat) return () => {};
  if (key !== "Enter") return () => grid.type(digit);
  const form = /** @type {HTMLFormElement} */ (byId("own"));
  return grid.doubtful.length ? () => grid.confirm() : () => form.requestSubmit();
}

/** @param {Grid} grid */
export function drawKeys({ shape, isCorrecting, doubtful }) {
  keypad.dataset.size = `${shape.size}`;
  keypad.classList.toggle("correcting", isCorrecting);
  for (const key of all("[data-digit]")) setShown(key, Number(key.dataset.digit) <= shape.size);
  setShown(byId("confirm"), isCorrecting);
  byId("confirm").toggleAttribute("disabled", !doubtful.length);
}
