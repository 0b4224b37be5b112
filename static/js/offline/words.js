// Translated words. A shell holds them, and any other page fetches them when it has news.
import { element } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { fillIn } from "../lib/text.js";

/** @type {Record<string, string> | undefined} */
let words = JSON.parse(document.getElementById("offline-words")?.textContent ?? "null");

export async function fetchWords() {
  words ??= (await fetchJson("/device/")).body.words;
  return Boolean(words);
}

/** @type {(name: string, values?: Record<string, unknown>) => string} */
export const word = (name, values = {}) => fillIn(words?.[name] ?? "", values);

/** @type {(game: {variant: string, level: string}) => string} */
export const kindLabel = ({ variant, level }) =>
  variant === "classic" ? word(level) : `${word(variant)} · ${word(level)}`;

/**
 * Puts a line at the top of any page but the board, in place of the last one.
 * @param {(Node | string)[]} content
 */
export function showNotice(...content) {
  document.getElementById("device-notice")?.remove();
  const notice = element("p", { id: "device-notice", className: "notice" }, ...content);
  notice.setAttribute("role", "status");
  document.querySelector("main.page")?.prepend(notice);
}
