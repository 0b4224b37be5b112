// A first move needs no hint panel and no list of keys, so the page comes with empty places for them.
import { all, byId, setText } from "../lib/dom.js";
import { timeoutSignal } from "../lib/http.js";
import { text } from "../lib/text.js";

/** @type {Promise<boolean> | undefined} */
let filling;

/** Says whether the parts are on the page. After a failure, the next call tries again. */
export function fillLazyPanels() {
  filling ??= fill().catch(() => {
    filling = undefined;
    return false;
  });
  return filling;
}

/** A page that must work with no network has the parts in it. */
async function source() {
  const inPage = byId("lazy-panels");
  if (inPage instanceof HTMLTemplateElement) return inPage.content;
  const response = await fetch(text("lazyPanels"), { signal: timeoutSignal() });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Each part gives its content and its data to the element that it names. */
async function fill() {
  const received = await source();
  const parts = /** @type {HTMLElement[]} */ ([...received.querySelectorAll("[data-fills]")]);
  // An error, or a network that wants a log-in, answers with a page of its own.
  if (!parts.length) throw new Error("The reply has no parts.");
  for (const part of parts) {
    const { fills = "", ...data } = part.dataset;
    Object.assign(byId(fills).dataset, data);
    byId(fills).append(...part.children);
  }
  fitKeysToGrid(all("[data-digit]").length);
  return true;
}

/** @param {number} size */
function fitKeysToGrid(size) {
  for (const range of all("#keys kbd")) {
    setText(range, `${range.textContent}`.replace("1–9", `1–${size}`));
  }
  if (size === 4) setText(byId("colour-keys"), text("fourColours"));
}
