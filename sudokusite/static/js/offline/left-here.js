// Adds to the server's home the games that only the device knows: those from the stock that are
// half played, and those that the server refused.
import { endedRow, openRow } from "./rows.js";
import { currentShelf, isOver } from "./shelf.js";
import { element, fetchWords, word } from "./words.js";

const ID = "left-here";

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
function card(title, rows) {
  const parts = [element("h2", {}, word(title)), element("ul", { className: "rows" }, ...rows)];
  return rows.length ? [element("section", { className: "card stack" }, ...parts)] : [];
}

export async function showGamesLeftHere() {
  if (!document.querySelector(".home")) return;
  const games = currentShelf().games();
  const open = games.filter(({ stock, attempt }) => stock && !isOver(attempt));
  const begun = open.filter(({ attempt }) => attempt.moves.length);
  const refused = games.filter(({ refusal }) => refusal);
  if (!(begun.length + refused.length)) return document.getElementById(ID)?.remove();
  if (!(await fetchWords())) return;
  const cards = [
    ...card("continue", begun.map(openRow)),
    ...card("refused", refused.map(endedRow)),
  ];
  const fresh = element("div", { id: ID, className: "home-cards" }, ...cards);
  const shown = document.getElementById(ID);
  // Replacing an equal list would take a button from under a finger.
  if (fresh.isEqualNode(shown)) return;
  shown?.remove();
  document.querySelector(".home")?.prepend(fresh);
}
