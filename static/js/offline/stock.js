// The games that wait on the device to be started with no network.
import { fetchJson } from "../lib/http.js";
import { knownSettings } from "./preferences.js";
import { currentShelf, isOver } from "./shelf.js";

/** @import {Shelf} from "./shelf.js" */
/** @import {Kept, StockGame} from "./types.js" */

/** The server makes games for a short while each call. */
const MOST_ROUNDS = 10;

/** @type {(shelf: Shelf) => StockGame[]} */
export function stockOf(shelf) {
  const stock = shelf.get("stock");
  return Array.isArray(stock) ? stock.filter((game) => game?.ticket) : [];
}

/** @type {(variant: string, level: string) => (game: {variant: string, level: string}) => boolean} */
export const ofKind = (variant, level) => (game) =>
  game.variant === variant && game.level === level;

/**
 * Says whether the device had room for what came.
 * @param {Shelf} shelf
 */
export async function topUp(shelf) {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const held = stockOf(shelf).map(({ ticket }) => ticket);
    const { status, body } = await fetchJson("/api/v1/stock/", { body: { held } });
    if (status !== 200 || body.owner !== shelf.owner) break;
    // A game may have been started while the reply was on its way, and may be in the reply again.
    const left = stockOf(shelf).filter(({ ticket }) => !body.spent.includes(ticket));
    const started = shelf.games().flatMap(({ stock }) => stock ?? []);
    const known = new Set([...left, ...started].map(({ ticket }) => ticket));
    const fresh = body.games.filter((/** @type {StockGame} */ game) => !known.has(game.ticket));
    if (!shelf.set("stock", [...left, ...fresh])) return false;
    if (body.complete) {
      shelf.set("stocked-at", Date.now());
      break;
    }
  }
  return true;
}

/**
 * The open game of this kind, as on the server, or else a new one from the stock.
 * @type {(shelf: Shelf, variant: string, level: string, resume: boolean) => Kept | "out" | "full"}
 */
export function startGame(shelf, variant, level, resume) {
  const open = shelf.games().filter(({ stock, attempt }) => stock && !isOver(attempt));
  const resumed = resume && open.find(({ attempt }) => ofKind(variant, level)(attempt));
  if (resumed) return resumed;
  const stock = stockOf(shelf);
  const game = stock.find(ofKind(variant, level));
  if (!game) return "out";
  const id = `s-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 10)}`;
  /** @type {Kept} */
  const kept = {
    stock: game,
    at: Date.now(),
    started_at: new Date().toISOString(),
    attempt: {
      ...game,
      id,
      source: "offline",
      relaxed: Boolean(knownSettings(shelf).values.relaxed),
      status: "playing",
      ranked: false,
      unranked_message: null,
      moves: [],
      revision: 0,
      elapsed_ms: 0,
    },
  };
  if (!shelf.keep(kept)) return "full";
  const rest = stock.filter((other) => other !== game);
  shelf.set("stock", rest);
  shelf.set("stocked-at", 0);
  return kept;
}

/**
 * Returns a game that was left untouched to the end of the stock.
 * @param {number | string} id
 */
export function putBack(id) {
  const shelf = currentShelf();
  const kept = shelf.game(id);
  if (!kept?.stock || kept.attempt.moves.length) return;
  if (shelf.set("stock", [...stockOf(shelf), kept.stock])) shelf.drop(id);
}
