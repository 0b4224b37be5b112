// The play page's letter keys. The board itself reads digits and arrows.
import { byId } from "../lib/dom.js";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  "?": "keys",
  c: "corner",
  escape: "closeHint",
  h: "hint",
  k: "colour",
  n: "notes",
  p: "pause",
  r: "redo",
  u: "undo",
};

/** A letter of another script than Latin, or a key that an input method holds back. */
const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]|^process$|^unidentified$/u;

/**
 * A Latin layout names its own letters, wherever it puts them. On any other, a key stands for the
 * Latin letter that is printed on it too.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  const name = key.normalize("NFKC").toLowerCase();
  // Arabic layouts mirror the question mark, and Cyrillic ones put a comma in its place.
  if (code === "Slash" && shiftKey && ["؟", ","].includes(name)) return "?";
  return NOT_LATIN.test(name) && /^Key[A-Z]$/.test(code) ? code.slice(-1).toLowerCase() : name;
}

/**
 * The name of the action that a key asks for, or null.
 * @param {KeyboardEvent} event
 */
export function readShortcut(event) {
  const name = nameOf(event);
  if (event.altKey) return null;
  if (!event.ctrlKey && !event.metaKey) return SHORTCUTS[name] ?? null;
  if (name === "z") return event.shiftKey ? "redo" : "undo";
  return name === "y" ? "redo" : null;
}

/** @param {Record<string, () => unknown>} actions */
export function listenToShortcuts(actions) {
  document.addEventListener("keydown", (event) => {
    byId("menu").classList.add("has-keyboard");
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const action = readShortcut(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action === "undo" || action === "redo") actions[action]();
  });
}
