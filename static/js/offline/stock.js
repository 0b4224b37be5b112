// The games that wait on the device to be started with no network.
import { fetchJson } from "../lib/http.js";
import { knownSettings } from "./preferences.js";
import { currentStore, isOver } from "./store.js";

/** @import {OfflineStore} from "./store.js" */
/** @import {StoredGame, StockGame} from "./types.js" */

/** The server makes games for a short while each call. */
const MAX_ROUNDS = 10;

/** @type {(store: OfflineStore) => StockGame[]} */
export function stockOf(store) {
  const stock = store.get("stock");
  return Array.isArray(stock) ? stock.filter((game) => game?.ticket) : [];
}

/** @type {(variant: string, level: string) => (game: {variant: string, level: string}) => boolean} */
export const ofKind = (variant, level) => (game) =>
  game.variant === variant && game.level === level;

/**
 * Says whether the device had room for what came.
 * @param {OfflineStore} store
 */
export async function topUp(store) {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const held = stockOf(store).map(({ ticket }) => ticket);
    const { status, body } = await fetchJson("/api/v1/stock/", { body: { held } });
    if (status !== 200 || body.owner !== store.owner) break;
    // A game may have been started while the reply was on its way, and may be in the reply again.
    const left = stockOf(store).filter(({ ticket }) => !body.spent.includes(ticket));
    const started = store.games().flatMap(({ stock }) => stock ?? []);
    const known = new Set([...left, ...started].map(({ ticket }) => ticket));
    const fresh = body.games.filter((/** @type {StockGame} */ game) => !known.has(game.ticket));
    if (!store.set("stock", [...left, ...fresh])) return false;
    if (body.complete) {
      store.set("stocked-at", Date.now());
      break;
    }
  }
  return true;
}

/**
 * The open game of this kind, as on the server, or else a new one from the stock.
 * @type {(store: OfflineStore, variant: string, level: string, resume: boolean) => StoredGame | "out" | "full"}
 */
export function startGame(store, variant, level, resume) {
  const open = store.games().filter(({ stock, attempt }) => stock && !isOver(attempt));
  const resumed = resume && open.find(({ attempt }) => ofKind(variant, level)(attempt));
  if (resumed) return resumed;
  const stock = stockOf(store);
  const game = stock.find(ofKind(variant, level));
  if (!game) return "out";
  const id = `s-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 10)}`;
  /** @type {StoredGame} */
  const stored = {
    stock: game,
    at: Date.now(),
    started_at: new Date().toISOString(),
    attempt: {
      ...game,
      id,
      source: "offline",
      relaxed: Boolean(knownSettings(store).values.relaxed),
      status: "playing",
      ranked: false,
      unranked_message: null,
      moves: [],
      revision: 0,
      elapsed_ms: 0,
    },
  };
  if (!store.keep(stored)) return "full";
  const rest = stock.filter((other) => other !== game);
  store.set("stock", rest);
  store.set("stocked-at", 0);
  return stored;
}

/**
 * Returns a game that was left untouched to the end of the stock.
 * @param {number | string} id
 */
export function putBack(id) {
  const store = currentStore();
  const stored = store.game(id);
  if (!stored?.stock || stored.attempt.moves.length) return;
  if (store.set("stock", [...stockOf(store), stored.stock])) store.drop(id);
}
