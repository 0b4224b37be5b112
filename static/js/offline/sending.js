// Sends what the device holds and the server lacks. The server stores each thing once, so a lost
// reply or a second tab costs only a request.
import { loadGeometry } from "../board/load-geometry.js";
import { connect, fetchJson } from "../lib/http.js";
import { storedKeys } from "../lib/storage.js";
import { History } from "../play/history.js";
import { Play } from "../play/play.js";
import { Store } from "../play/storage.js";
import { Sync } from "../play/sync.js";
import { endingOf, isOver, isWaiting, lockName, otherStores } from "./store.js";
import { ofKind } from "./stock.js";

/** @import {OfflineStore} from "./store.js" */
/** @import {Attempt, StoredGame, LostStart} from "./types.js" */

const DAY_MS = 86400000;
/** A request that got no reply may still reach the server for this long. */
const IN_FLIGHT_MS = 120000;
const CLOCK_SLACK_MS = 2000;

const api = connect("/api/v1/");

/** @param {StoredGame} stored */
async function upload({ attempt, stock, started_at, finished_at }) {
  const { id, puzzle, moves, status, elapsed_ms, helped, help_ms } = attempt;
  const board = new History(puzzle, moves, await loadGeometry(attempt)).position.digits.join("");
  const times = { started_at, finished_at, elapsed_ms };
  const game = { ticket: stock?.ticket, key: id, status, board, helped, help_ms, ...times };
  const reply = await api("offline-games", { ...game, moves });
  // A log that the server cannot take costs the replay, and not the game.
  const badLog = reply.status === 413 || reply.status === 400;
  return badLog ? api("offline-games", { ...game, moves: [] }) : reply;
}

/**
 * Sends the finished games from the stock, the oldest first. Says whether none is left to try.
 * @param {OfflineStore} store
 */
export async function sendStockGames(store) {
  for (const stored of store.games().reverse()) {
    const isDone = stored.arrived_as || stored.missed;
    if (isDone && Date.now() - stored.at > DAY_MS) store.drop(stored.attempt.id);
    if (!isWaiting(stored)) continue;
    const { status, body } = await upload(stored);
    if (status === 200 || status === 201) {
      store.keep({ ...stored, attempt: { ...stored.attempt, moves: [] }, arrived_as: body.id });
    } else if (status === 400 || status === 409) {
      store.keep({ ...stored, refusal: body.detail });
    } else if (status !== 404) {
      return false;
    }
  }
  return true;
}

/**
 * A guest's games may have become this player's without the device hearing of it. The server
 * takes a game only from its owner, so one is offered from each other store, once.
 * @param {OfflineStore} store
 */
export async function claimGuestGames(store) {
  for (const other of otherStores(store)) {
    const stored = other.games().find(isWaiting);
    if (!stored || !other.get("is-guest") || other.get("offered-to") === store.owner) continue;
    const { status } = await upload(stored);
    if (status === 200 || status === 201) store.inherit(other.owner);
    else if (status === 404) other.set("offered-to", store.owner);
  }
}

/** The server's games that have unsent moves here, from this release or an earlier one. */
export function idsWithSaves() {
  const ids = storedKeys("sudoku:1:").flatMap(
    (key) => key.match(/^sudoku:1:(\d+):.+:tab:/)?.[1] ?? [],
  );
  return [...new Set(ids)];
}

/**
 * Whether its contest has ended, or has removed the player. No move can then be sent.
 * @param {Attempt} attempt
 */
async function isOutOfContest({ contest }) {
  if (!contest) return false;
  const { body } = await api(`contests/${contest}`);
  return body.state === "over" || Boolean(body.removed);
}

/**
 * Does for one game what its board would: sends its queue, and keeps the server's copy.
 * @type {(store: OfflineStore, id: string) => Promise<boolean>}
 */
async function catchUp(store, id) {
  const call = connect(`/api/v1/attempts/${id}/`);
  const { status, body } = await call("");
  // The saves may be another player's, so they stay.
  if (status === 404) store.drop(id);
  if (status !== 200) return status === 404;
  const old = store.game(id);
  const { helped, help_ms } = old?.attempt ?? {};
  const attempt = helped ? { ...body, helped, help_ms } : body;
  const unsent = new Store(attempt);
  const play = new Play(attempt, unsent.take(), await loadGeometry(attempt), unsent.seen);
  const { ending } = play;
  if (ending) ending.late ??= old?.late;
  play.abandoned = await isOutOfContest(attempt);
  /** @type {StoredGame["late_times"]} */
  let late_times;
  const sync = new Sync(play, call, {
    changed() {},
    saved() {},
    refused() {},
    // The page asks once it holds no lock, for which other tabs would have to wait.
    late: async (times) => void (late_times = times),
  });
  const left = play.lastShown(unsent.seen?.t);
  await sync.leave(left.isCertain && play.queue.length ? left.t : undefined);
  sync.stop();
  if (play.over) {
    unsent.clear();
    keepFate(store, play, ending);
  } else if (play.attempt.discarded && !play.queue.length) {
    unsent.write({ base: 0, queue: [] });
    store.drop(id);
  } else {
    store.keepCopy(play, { late_times });
    unsent.write({ base: play.attempt.moves.length, queue: play.queue });
  }
  return !sync.error;
}

/**
 * A game that ended here stays for a day, so that pages can say what became of it.
 * @type {(store: OfflineStore, play: Play, ending?: import("../play/types.js").Command) => void}
 */
function keepFate(store, play, ending) {
  const { id, status, unranked_reason } = play.attempt;
  const attempt = { ...play.attempt, moves: [] };
  const settled = { attempt, late_times: undefined };
  if (ending?.finished_t && unranked_reason === "time_up") {
    Object.assign(attempt, { status: "solved", elapsed_ms: ending.finished_t });
    store.keepCopy(play, { ...settled, missed: true });
  } else if (ending && status === (ending.call === "finish" ? "solved" : "given_up")) {
    store.keepCopy(play, { ...settled, arrived_as: Number(id) });
  } else {
    store.drop(id);
  }
}

/**
 * Leaves a game that is open in a tab to that tab, unless it has ended: the tab may not be the one
 * that ended it. Says whether nothing is left to try.
 * @type {(store: OfflineStore, ids: string[]) => Promise<boolean>}
 */
export async function catchUpGames(store, ids) {
  for (const id of new Set(ids)) {
    const done = await navigator.locks.request(lockName(id), { ifAvailable: true }, (lock) =>
      lock || endingOf({ attempt: { id } }) ? catchUp(store, id) : true,
    );
    if (!done) return false;
  }
  return true;
}

/** @returns {Promise<Attempt[] | undefined>} */
async function openOnServer() {
  const { body } = await fetchJson("/api/v1/attempts/?variant=all");
  return body.results?.filter((/** @type {Attempt} */ attempt) => !isOver(attempt));
}

/**
 * Puts away the games that the server dealt for starts whose replies never came, since their
 * player got others. Says whether none can still turn up.
 * @param {OfflineStore} store
 */
export async function discardLostStarts(store) {
  /** @type {LostStart[]} */
  const lost = store.get("lost-starts") ?? [];
  if (!lost.length) return true;
  const open = await openOnServer();
  if (!open) return false;
  const unseen = open.filter(
    (one) => one.source === "dealt" && !one.revision && !new Store(one).seen,
  );
  const settled = new Set();
  for (const { variant, level, at } of lost) {
    const agoMs = Date.now() - at;
    const dealt = unseen.filter(ofKind(variant, level)).filter(({ elapsed_ms }) => {
      const delayMs = agoMs - elapsed_ms;
      return delayMs > -CLOCK_SLACK_MS && delayMs < IN_FLIGHT_MS;
    });
    for (const { id } of dealt) {
      if ((await api(`attempts/${id}/discard`, {})).status !== 200) return false;
      store.drop(id);
      store.set("sent-at", Date.now());
    }
    if (dealt.length || Math.abs(agoMs) > IN_FLIGHT_MS) settled.add(at);
  }
  // Another start may have been lost meanwhile.
  const left = store
    .get("lost-starts")
    .filter((/** @type {LostStart} */ one) => !settled.has(one.at));
  store.set("lost-starts", left);
  return !left.length;
}

/**
 * The games that were started, played on or ended elsewhere since the device last saw them.
 * @param {OfflineStore} store
 */
export async function idsChangedElsewhere(store) {
  const open = await openOnServer();
  if (!open) return [];
  const stored = store
    .games()
    .flatMap(({ stock, attempt }) => (stock || isOver(attempt) ? [] : attempt));
  /** @type {(others: Attempt[]) => (attempt: Attempt) => boolean} */
  const notIn = (others) => (one) =>
    !others.some(
      (other) =>
        other.id === one.id && other.revision === one.revision && other.status === one.status,
    );
  return [...open.filter(notIn(stored)), ...stored.filter(notIn(open))].map(({ id }) => `${id}`);
}
