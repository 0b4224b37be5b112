// Taps that act as the finger lifts. A click comes later, after mouse events that the browser
// makes up, so it serves only keyboards and screen readers, which send no pointer.

const HOLD_MS = 400;
/** A finger that slides further than this has changed its mind. */
const LONGEST_SLIDE_PX = 24;
/** A click that comes this soon after a release belongs to it. */
const CLICK_DELAY_MS = 1000;

/**
 * Listens for taps on the elements in `root` that match `selector`.
 * @param {HTMLElement} root
 * @param {string} selector
 * @param {(node: HTMLElement, asNote: boolean) => void} act Holding, or Shift, asks for a note.
 * @param {boolean} holdable Whether holding acts at once, rather than being a slow tap.
 * @returns {() => void} Calls off the tap that is under way, as a drag does.
 */
export function onTap(root, selector, act, holdable = true) {
  /** @type {{node: HTMLElement, x: number, y: number, calledOff: boolean} | null} */
  let press = null;
  /**
   * The last release, until its click has come or has been prevented.
   * @type {{node: HTMLElement, at: number} | null}
   */
  let release = null;
  let holdTimer = 0;

  /** @param {Event} event */
  function targetOf(event) {
    const node = /** @type {Element} */ (event.target).closest(selector);
    return node instanceof HTMLElement && !node.matches(":disabled") ? node : null;
  }

  function callOff() {
    clearTimeout(holdTimer);
    if (press) press.calledOff = true;
  }

  root.addEventListener("pointerdown", (event) => {
    // A second finger is the start of a pinch.
    callOff();
    const node = targetOf(event);
    if (!event.isPrimary) return;
    release = null;
    press = null;
    if (!node || event.button) return;
    press = { node, x: event.clientX, y: event.clientY, calledOff: false };
    if (!holdable) return;
    holdTimer = window.setTimeout(() => {
      callOff();
      act(node, true);
    }, HOLD_MS);
  });

  root.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const { node, x, y, calledOff } = press;
    clearTimeout(holdTimer);
    press = null;
    release = { node, at: event.timeStamp };
    // A finger's release is reported where it came down, wherever it has gone since.
    const slide =
      event.pointerType === "mouse" ? 0 : Math.hypot(event.clientX - x, event.clientY - y);
    if (!calledOff && slide <= LONGEST_SLIDE_PX && targetOf(event) === node) {
      act(node, event.shiftKey);
    }
  });

  root.addEventListener("pointercancel", callOff);
  root.addEventListener("pointerout", (event) => {
    if (!press?.node.contains(/** @type {Node | null} */ (event.relatedTarget))) {
      clearTimeout(holdTimer);
    }
  });

  root.addEventListener("touchend", (event) => {
    if (!release || !event.cancelable) return;
    event.preventDefault();
    release = null;
  });

  root.addEventListener("click", (event) => {
    const node = targetOf(event);
    const isDone = release?.node === node && event.timeStamp - release.at < CLICK_DELAY_MS;
    release = null;
    if (node && !isDone) act(node, event.shiftKey);
  });

  root.addEventListener("contextmenu", (event) => {
    if (holdable && targetOf(event)) event.preventDefault();
  });
  return callOff;
}
