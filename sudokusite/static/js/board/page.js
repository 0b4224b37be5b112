/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string) => HTMLElement[]} */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/**
 * A translated string from the template.
 * @param {string} name
 * @param {Record<string, unknown>} values
 */
export const text = (name, values = {}) =>
  (byId("texts").dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/**
 * Writes only a change, which spares layout and screen readers.
 * @type {(node: Element, value: string) => void}
 */
export function write(node, value) {
  if (node.textContent !== value) node.textContent = value;
}

export const [pageLoad] = /** @type {(PerformanceNavigationTiming | undefined)[]} */ (
  performance.getEntriesByType("navigation")
);

/** How long ago the server sent this page, and so read its clock. */
export const pageAgeMs = () => (pageLoad ? performance.now() - pageLoad.responseStart : 0);

/** For work that need not delay a tap. @param {() => void} job */
export function afterPaint(job) {
  if (document.hidden) job();
  else requestAnimationFrame(() => setTimeout(job));
}

/** @param {string} message */
export function announce(message) {
  const line = Object.assign(document.createElement("p"), { textContent: message });
  afterPaint(() => byId("announcer").replaceChildren(line));
}

/**
 * Resolves to the pressed button's value, or "" if dismissed.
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

/** Keeps the screen on, where the browser allows it. @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
