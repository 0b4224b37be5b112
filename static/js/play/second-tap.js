// Nothing that appears under a finger takes that finger's second tap. When the control under a
// recent tap gives way to another, an invisible shield covers that spot until a double tap would
// be over. Taps anywhere else, and more taps on the same control, never wait.
import { element, topLayer } from "../lib/dom.js";
import { DOUBLE_TAP_MS } from "../lib/time.js";

/** Ends the watch on a press whose release the browser never reports. */
const LONGEST_PRESS_MS = 1500;

const shield = element("div", { id: "shield" });
/**
 * The recent tap.
 * @type {{x: number, y: number, control: Element | null, value: unknown} | null}
 */
let tap = null;
let timer = 0;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * @param {number} x
 * @param {number} y
 * @param {Element | null} target
 */
function describeTap(x, y, target) {
  const control = target?.closest("button, a, label, [role=gridcell]") ?? null;
  // A button whose value changes does something else, so it counts as another control.
  return { x, y, control, value: control?.getAttribute("value") };
}

/** @param {number} ms */
function forgetTapAfter(ms) {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    tap = null;
    shield.remove();
    for (const wake of waiting.splice(0)) wake();
  }, ms);
}

/**
 * Finding what is under the finger costs a layout. An ordinary move shows and hides nothing, so it
 * never leads here.
 */
function shieldIfReplaced() {
  if (!tap) return;
  const under = document.elementFromPoint(tap.x, tap.y);
  const { x, y, control, value } = describeTap(tap.x, tap.y, under);
  if (control === tap.control && value === tap.value) return;
  shield.style.cssText = `left: ${x}px; top: ${y}px`;
  topLayer().append(shield);
}

export function guardSecondTaps() {
  /** @param {PointerEvent} event */
  function watch({ type, target, clientX, clientY }) {
    if (target === shield) return;
    if (type !== "pointerdown") return forgetTapAfter(DOUBLE_TAP_MS);
    shield.remove();
    tap = describeTap(clientX, clientY, /** @type {Element} */ (target));
    forgetTapAfter(LONGEST_PRESS_MS);
  }
  addEventListener("pointerdown", watch, true);
  addEventListener("pointerup", watch, true);
  addEventListener("pointercancel", watch, true);
  // The focus stays put, and no click follows even if the shield goes before the finger lifts.
  for (const type of ["touchstart", "mousedown"]) {
    shield.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  new MutationObserver(shieldIfReplaced).observe(document.body, {
    subtree: true,
    attributeFilter: ["hidden", "open", "value"],
  });
}

/**
 * Resolves once no second tap can be on its way.
 * @returns {Promise<void>}
 */
export function tapsOver() {
  return new Promise((wake) => {
    if (tap) waiting.push(wake);
    else wake();
  });
}
