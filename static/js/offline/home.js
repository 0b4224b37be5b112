// The home page with no network: games in progress, the stock, and what waits to be sent.
import { element } from "../lib/dom.js";
import { dueDate } from "../play/clock.js";
import "./background.js";
import { endedRow, openRow } from "./rows.js";
import { currentStore, endingOf, isOver, isWaiting } from "./store.js";
import { ofKind, stockOf } from "./stock.js";
import { showNotice, word } from "./words.js";

/** @import {StoredGame, StockGame} from "./types.js" */

/**
 * The form asks the server first, so a slow network still gives a ranked game.
 * @type {(variant: string, levels: string[], stock: StockGame[], open: StoredGame[]) => HTMLElement}
 */
function levelButtons(variant, levels, stock, open) {
  const buttons = levels.map((level) => {
    const count = stock.filter(ofKind(variant, level)).length;
    const resumes = open.some((stored) => stored.stock && ofKind(variant, level)(stored.attempt));
    const note = resumes ? word("continue") : word(count ? "inStock" : "noneInStock", { count });
    const name = variant === "classic" ? word(level) : `${word(level)} · ${word(variant)}`;
    const small = element("span", { className: "small muted offline-only" }, note);
    const words = element("span", {}, element("strong", {}, name), " ", small);
    const meter = element("span", { className: `meter ${level}` });
    return element("button", { className: "level", name: "level", value: level }, words, meter);
  });
  const field = element("input", { type: "hidden", name: "variant", value: variant });
  const form = { className: "levels", method: "post", action: "/start/" };
  return element("form", form, ...buttons, field);
}

/** @type {(name: string, children: HTMLElement[]) => void} */
function fill(name, children) {
  const list = document.getElementById(`offline-${name}`);
  // Replacing an equal list would take a button from under a finger.
  const isSame = children.every((child, index) => child.isEqualNode(list?.children[index] ?? null));
  if (!list || (isSame && children.length === list.children.length)) return;
  list.replaceChildren(...children);
  list.closest("section")?.toggleAttribute("hidden", !children.length);
}

let nextDraw = 0;

function draw() {
  const store = currentStore();
  const stock = stockOf(store);
  const games = store.games();
  const open = games.filter((stored) => !isOver(stored.attempt) && !endingOf(stored));
  const ended = games.filter(
    (stored) => isWaiting(stored) || stored.refusal || stored.missed || endingOf(stored),
  );
  fill("open", open.map(openRow));
  // A contest's solve has a deadline, so it comes first, and its words change when that passes.
  fill("contests", ended.filter(({ attempt }) => attempt.contest).map(endedRow));
  fill("ended", ended.filter(({ attempt }) => !attempt.contest).map(endedRow));
  const waits = ended.map(
    (stored) => Number(dueDate(stored.attempt, endingOf(stored))) - Date.now(),
  );
  const [wait] = waits.filter((ms) => ms >= 0).sort((one, other) => one - other);
  clearTimeout(nextDraw);
  if (wait !== undefined) nextDraw = window.setTimeout(draw, wait + 1);
  const classic = word("classicLevels").split(" ");
  fill("levels", [levelButtons("classic", classic, stock, open)]);
  const kinds = [...stock, ...games.map(({ attempt }) => attempt)];
  const variants = new Set(kinds.map(({ variant }) => variant).sort());
  variants.delete("classic");
  const forms = [...variants].map((variant) => {
    const levels = classic.filter((level) => kinds.some(ofKind(variant, level)));
    return levelButtons(variant, levels, stock, open);
  });
  fill("variants", forms);
}

draw();
for (const event of ["storechange", "storage", "pageshow"]) addEventListener(event, draw);
// The play shell sends a player here when it has no game for them.
const reason = location.hash.slice(1);
if (["stockOut", "noRoom", "notHere"].includes(reason)) {
  showNotice(word(reason));
  history.replaceState(null, "", location.pathname);
}
