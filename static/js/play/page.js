// Small tools for the page around the board: elements, translated text, dialogs and the screen.
import { afterPaint } from "../board/after-paint.js";
import { fillIn } from "../board/state.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string) => HTMLElement[]} */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/**
 * A translated string from the template.
 * @param {string} name
 * @param {Record<string, unknown>} values
 */
export const text = (name, values = {}) => fillIn(byId("texts").dataset[name], values);

/**
 * Unlike setting `hidden`, this writes only a change, so second-tap.js is not woken in vain.
 * @param {Element} node
 * @param {boolean} shown
 */
export function setShown(node, shown) {
  node.toggleAttribute("hidden", !shown);
}

/**
 * Writes only a change, which spares layout and screen readers.
 * @type {(node: Element, value: string) => void}
 */
export function write(node, value) {
  if (node.textContent !== value) node.textContent = value;
}

/**
 * What variant.js, which runs first, leaves for the rest. A classic game has neither part.
 * @type {{geometry?: import("../board/geometry.js").Geometry, write?: (digits: number[]) => string | undefined}}
 */
export const variant = {};

export const [pageLoad] = /** @type {(PerformanceNavigationTiming | undefined)[]} */ (
  performance.getEntriesByType("navigation")
);

/**
 * A relaxed game, or one that was started offline, never warns or asks about time or help.
 * @param {import("./play.js").Play} play
 */
export const isCalm = ({ attempt }) => attempt.relaxed || attempt.source === "offline";

/** How long ago the server sent this page, and so read its clock. */
export const pageAgeMs = () => (pageLoad ? performance.now() - pageLoad.responseStart : 0);

/**
 * Tells a screen reader, once the change is painted and the cells have their new names.
 * @param {() => string} makeMessage
 */
export function announce(makeMessage) {
  afterPaint(() => {
    // A new element is read out even when its words are the same as the last one's.
    const line = Object.assign(document.createElement("p"), { textContent: makeMessage() });
    byId("announcer").replaceChildren(line);
  });
}

/**
 * Opens a dialog. Resolves to the pressed button's value, or "" if dismissed.
 * @type {(id: string) => Promise<string>}
 */
export function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

let failures = 0;

/**
 * Fetches the module whose address `#play` or `#texts` holds under this name.
 * Gives nothing if that fails.
 * @param {string} name
 */
export function fetchModule(name) {
  // Browsers remember that an import failed, so each new try needs an address of its own.
  const query = failures ? `?try=${failures}` : "";
  return import((byId("play").dataset[name] ?? text(name)) + query).catch(() => void failures++);
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/**
 * Keeps the screen on, where the browser allows it.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
