// What the parts of the play page share: the variant, the announcer, dialogs and the screen.
import { afterPaint } from "../lib/after-paint.js";
import { byId, element } from "../lib/dom.js";

/**
 * What variant.js, which runs first, leaves for the rest. A classic game has neither part.
 * @type {{geometry?: import("../board/geometry.js").Geometry, write?: (digits: number[]) => string | undefined}}
 */
export const variant = {};

/**
 * Tells a screen reader, once the change is painted and the cells have their new names.
 * @param {() => string} makeMessage
 */
export function announce(makeMessage) {
  afterPaint(() => {
    // A new element is read out even when its words are the same as the last one's.
    byId("announcer").replaceChildren(element("p", {}, makeMessage()));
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
