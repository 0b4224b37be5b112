// Taps that act as the finger lifts. A click comes later, after mouse events that the browser
// makes up, so it serves only keyboards and screen readers, which send no pointer.

const HOLD_MS = 400;
/** A finger that slides further than this has changed its mind. */
const LONGEST_SLIDE_PX = 24;
/** A click that comes this soon after a release belongs to it. */
const CLICK_DELAY_MS = 1000;

/** @typedef {{node: HTMLElement, x: number, y: number, calledOff: boolean, timer: number}} Press */

/**
 * Listens for taps on the elements in `root` that match `selector`. Each finger taps by itself,
 * since two thumbs often overlap.
 * @param {HTMLElement} root
 * @param {string} selector
 * @param {(node: HTMLElement, asNote: boolean) => void} act Holding, or Shift, asks for a note.
 * @param {object} options
 * @param {boolean} [options.holdable] Whether holding acts at once, rather than being a slow tap.
 * @param {AbortSignal} [options.signal] Ends the listening.
 * @returns {() => void} Calls off the taps that are under way, as a drag or a pinch does.
 */
export function onTap(root, selector, act, { holdable = true, signal } = {}) {
  /** By pointer id. @type {Map<number, Press>} */
  const presses = new Map();
  /**
   * The last release, until its click has come or has been prevented.
   * @type {{node: HTMLElement, at: number} | null}
   */
  let release = null;

  /** @param {Event} event */
  function targetOf(event) {
    const node = /** @type {Element} */ (event.target).closest(selector);
    return node instanceof HTMLElement && !node.matches(":disabled") ? node : null;
  }

  /** @param {Press} press */
  function callOff(press) {
    clearTimeout(press.timer);
    press.calledOff = true;
  }

  /** @param {PointerEvent} event */
  function takePress({ pointerId }) {
    const press = presses.get(pointerId);
    clearTimeout(press?.timer);
    presses.delete(pointerId);
    return press;
  }

  /** @type {<T extends keyof HTMLElementEventMap>(type: T, hear: (event: HTMLElementEventMap[T]) => void) => void} */
  const listen = (type, hear) => root.addEventListener(type, hear, { signal });

  listen("pointerdown", (event) => {
    // A mouse that was released outside has left its press behind.
    takePress(event);
    release = null;
    const node = targetOf(event);
    if (!node || event.button) return;
    const press = { node, x: event.clientX, y: event.clientY, calledOff: false, timer: 0 };
    presses.set(event.pointerId, press);
    if (!holdable) return;
    press.timer = window.setTimeout(() => {
      callOff(press);
      act(node, true);
    }, HOLD_MS);
  });

  listen("pointerup", (event) => {
    const press = takePress(event);
    if (!press) return;
    const { node, x, y, calledOff } = press;
    release = { node, at: event.timeStamp };
    // A finger's release is reported where it came down, wherever it has gone since.
    const slide =
      event.pointerType === "mouse" ? 0 : Math.hypot(event.clientX - x, event.clientY - y);
    if (!calledOff && slide <= LONGEST_SLIDE_PX && targetOf(event) === node) {
      act(node, event.shiftKey);
    }
  });

  listen("pointercancel", takePress);
  listen("pointerout", (event) => {
    const press = presses.get(event.pointerId);
    const entered = /** @type {Node | null} */ (event.relatedTarget);
    if (press && !press.node.contains(entered)) clearTimeout(press.timer);
  });

  listen("touchend", (event) => {
    if (!release || !event.cancelable) return;
    event.preventDefault();
    release = null;
  });

  listen("click", (event) => {
    const node = targetOf(event);
    const isDone = release?.node === node && event.timeStamp - release.at < CLICK_DELAY_MS;
    release = null;
    if (node && !isDone) act(node, event.shiftKey);
  });

  listen("contextmenu", (event) => {
    if (holdable && targetOf(event)) event.preventDefault();
  });

  const callOffAll = () => presses.forEach(callOff);
  signal?.addEventListener("abort", callOffAll);
  return callOffAll;
}
