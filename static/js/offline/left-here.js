// Adds to the server's home what only the device knows: games from the stock that are half
// played, those that came too late or were refused, and those that arrived while it was open.
import { element } from "../lib/dom.js";
import { endedRow, openRow } from "./rows.js";
import { currentStore, endingOf, isOver, isWaiting } from "./store.js";
import { fetchWords, word } from "./words.js";

const ID = "left-here";
/** The games that were waiting to be sent at any time since this page opened. */
const awaited = new Set();

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
function card(title, rows) {
  const parts = [element("h2", {}, word(title)), element("ul", { className: "rows" }, ...rows)];
  return rows.length ? [element("section", { className: "card stack" }, ...parts)] : [];
}

export async function showGamesLeftHere() {
  const games = currentStore().games();
  for (const stored of games)
    if (isWaiting(stored) || endingOf(stored)) awaited.add(stored.attempt.id);
  if (!document.querySelector(".home")) return;
  const open = games.filter(({ stock, attempt }) => stock && !isOver(attempt));
  const begun = open.filter(({ attempt }) => attempt.moves.length);
  const refused = games.filter((stored) => stored.refusal);
  const missed = games.filter((stored) => stored.missed);
  const arrived = games.filter(({ arrived_as, attempt }) => arrived_as && awaited.has(attempt.id));
  const listed = [...begun, ...refused, ...missed, ...arrived];
  if (!listed.length) return document.getElementById(ID)?.remove();
  if (!(await fetchWords())) return;
  const cards = [
    ...card("sent", arrived.map(endedRow)),
    ...card("continue", begun.map(openRow)),
    ...card("contest", missed.map(endedRow)),
    ...card("refused", refused.map(endedRow)),
  ];
  const fresh = element("div", { id: ID, className: "home-cards" }, ...cards);
  const shown = document.getElementById(ID);
  // Replacing an equal list would take a button from under a finger.
  if (fresh.isEqualNode(shown)) return;
  shown?.remove();
  document.querySelector(".home")?.prepend(fresh);
}
