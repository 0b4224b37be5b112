// Puts the server's home page in place of the one on show. A reload would swallow a tap that fell on it.
import { addStyles, loadModule } from "../lib/load.js";
import { askForPage } from "./network.js";

const STYLES = "link[rel=stylesheet]";
/** A click follows the lifting of a finger by less than this. */
const CLICK_MS = 100;

let isLeaving = false;
let refreshing = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let tap;

/** @type {(page: Document, selector: string, attribute: string) => string[]} */
const addresses = (page, selector, attribute) =>
  Array.from(page.querySelectorAll(selector), (node) => node.getAttribute(attribute) ?? "");

addEventListener("pointerdown", () => {
  tap = new Promise((done) => {
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => setTimeout(done, CLICK_MS), { once: true });
    }
  });
});
addEventListener("submit", () => (isLeaving = true));

/**
 * Every page has last-tap.js, whose address names the release.
 * @param {Document} page
 */
const releaseOf = (page) => addresses(page, "script[src*=last-tap]", "src").join();

const isMenuOpen = () => document.querySelector("#site-menu[open]") !== null;

/** One at a time, so that an older page never replaces a newer one. */
export const refreshHome = () => (refreshing = refreshing.then(swapPage, swapPage));

async function swapPage() {
  const response = await askForPage("take");
  if (!response || isLeaving) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const root = document.documentElement;
  if (releaseOf(page) !== releaseOf(document) || page.documentElement.lang !== root.lang) {
    await tap;
    if (!isLeaving && (await askForPage("keep"))) location.reload();
    return;
  }
  const oldStyles = document.querySelectorAll(STYLES);
  const styles = addresses(page, STYLES, "href");
  await Promise.allSettled(styles.map(addStyles));
  await tap;
  if (isLeaving) return;
  const scripts = addresses(page, "script[type=module][src]", "src");
  const focused = document.activeElement?.closest("a, button");
  page.querySelector("#site-menu")?.toggleAttribute("open", isMenuOpen());
  for (const link of oldStyles) link.remove();
  // An open question outlasts the page that it was put on.
  for (const part of document.querySelectorAll("body > :not(dialog[open])")) part.remove();
  document.body.prepend(...page.body.children);
  document.title = page.title;
  root.dataset.theme = page.documentElement.dataset.theme;
  root.toggleAttribute("data-pupil", "pupil" in page.documentElement.dataset);
  delete root.dataset.shell;
  // The new body lacks the games that only the device knows.
  dispatchEvent(new Event("storechange"));
  if (focused) focusTwinOf(focused);
  // A module that has run already does not run again.
  for (const src of scripts) loadModule(src);
}

/** @param {Element} old */
function focusTwinOf(old) {
  const twin = Array.from(document.querySelectorAll("a, button")).find((node) =>
    ["href", "name", "value"].every((name) => node.getAttribute(name) === old.getAttribute(name)),
  );
  /** @type {HTMLElement | undefined} */ (twin)?.focus();
}
