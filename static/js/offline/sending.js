// Sends what the device holds and the server lacks. The server stores each thing once, so a lost
// reply or a second tab costs only a request.
import { loadGeometry } from "../board/load-geometry.js";
import { connect, fetchJson } from "../lib/http.js";
import { storedKeys } from "../lib/storage.js";
import { History } from "../play/history.js";
import { Play } from "../play/play.js";
import { Store } from "../play/storage.js";
import { Sync } from "../play/sync.js";
import { endingOf, isOver, isWaiting, lockName, otherShelves } from "./shelf.js";
import { ofKind } from "./stock.js";

/** @import {Shelf} from "./shelf.js" */
/** @import {Attempt, Kept, LostStart} from "./types.js" */

const DAY_MS = 86400000;
/** A request that got no reply may still reach the server for this long. */
const IN_FLIGHT_MS = 120000;
const CLOCK_SLACK_MS = 2000;

const api = connect("/api/v1/");

/** @param {Kept} kept */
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
 * @param {Shelf} shelf
 */
export async function sendStockGames(shelf) {
  for (const kept of shelf.games().reverse()) {
    const isDone = kept.arrived_as || kept.missed;
    if (isDone && Date.now() - kept.at > DAY_MS) shelf.drop(kept.attempt.id);
    if (!isWaiting(kept)) continue;
    const { status, body } = await upload(kept);
    if (status === 200 || status === 201) {
      shelf.keep({ ...kept, attempt: { ...kept.attempt, moves: [] }, arrived_as: body.id });
    } else if (status === 400 || status === 409) {
      shelf.keep({ ...kept, refusal: body.detail });
    } else if (status !== 404) {
      return false;
    }
  }
  return true;
}

/**
 * A guest's games may have become this player's without the device hearing of it. The server
 * takes a game only from its owner, so one is offered from each other shelf, once.
 * @param {Shelf} shelf
 */
export async function claimGuestGames(shelf) {
  for (const other of otherShelves(shelf)) {
    const kept = other.games().find(isWaiting);
    if (!kept || !other.get("is-guest") || other.get("offered-to") === shelf.owner) continue;
    const { status } = await upload(kept);
    if (status === 200 || status === 201) shelf.inherit(other.owner);
    else if (status === 404) other.set("offered-to", shelf.owner);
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
 * @type {(shelf: Shelf, id: string) => Promise<boolean>}
 */
async function catchUp(shelf, id) {
  const call = connect(`/api/v1/attempts/${id}/`);
  const { status, body } = await call("");
  // The saves may be another player's, so they stay.
  if (status === 404) shelf.drop(id);
  if (status !== 200) return status === 404;
  const old = shelf.game(id);
  const { helped, help_ms } = old?.attempt ?? {};
  const attempt = helped ? { ...body, helped, help_ms } : body;
  const store = new Store(attempt);
  const play = new Play(attempt, store.take(), await loadGeometry(attempt), store.seen);
  const { ending } = play;
  if (ending) ending.late ??= old?.late;
  play.abandoned = await isOutOfContest(attempt);
  /** @type {Kept["late_times"]} */
  let late_times;
  const sync = new Sync(play, call, {
    changed() {},
    saved() {},
    refused() {},
    // The page asks once it holds no lock, for which other tabs would have to wait.
    late: async (times) => void (late_times = times),
  });
  const left = play.lastShown(store.seen?.t);
  await sync.leave(left.isCertain && play.queue.length ? left.t : undefined);
  sync.stop();
  if (play.over) {
    store.clear();
    keepFate(shelf, play, ending);
  } else if (play.attempt.discarded && !play.queue.length) {
    store.write({ base: 0, queue: [] });
    shelf.drop(id);
  } else {
    shelf.keepCopy(play, { late_times });
    store.write({ base: play.attempt.moves.length, queue: play.queue });
  }
  return !sync.trouble;
}

/**
 * A game that ended here stays for a day, so that pages can say what became of it.
 * @type {(shelf: Shelf, play: Play, ending?: import("../play/types.js").Command) => void}
 */
function keepFate(shelf, play, ending) {
  const { id, status, unranked_reason } = play.attempt;
  const attempt = { ...play.attempt, moves: [] };
  const settled = { attempt, late_times: undefined };
  if (ending?.finished_t && unranked_reason === "time_up") {
    Object.assign(attempt, { status: "solved", elapsed_ms: ending.finished_t });
    shelf.keepCopy(play, { ...settled, missed: true });
  } else if (ending && status === (ending.call === "finish" ? "solved" : "given_up")) {
    shelf.keepCopy(play, { ...settled, arrived_as: Number(id) });
  } else {
    shelf.drop(id);
  }
}

/**
 * Leaves a game that is open in a tab to that tab, unless it has ended: the tab may not be the one
 * that ended it. Says whether nothing is left to try.
 * @type {(shelf: Shelf, ids: string[]) => Promise<boolean>}
 */
export async function catchUpGames(shelf, ids) {
  for (const id of new Set(ids)) {
    const done = await navigator.locks.request(lockName(id), { ifAvailable: true }, (lock) =>
      lock || endingOf({ attempt: { id } }) ? catchUp(shelf, id) : true,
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
 * @param {Shelf} shelf
 */
export async function discardLostStarts(shelf) {
  /** @type {LostStart[]} */
  const lost = shelf.get("lost-starts") ?? [];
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
      shelf.drop(id);
      shelf.set("sent-at", Date.now());
    }
    if (dealt.length || Math.abs(agoMs) > IN_FLIGHT_MS) settled.add(at);
  }
  // Another start may have been lost meanwhile.
  const left = shelf
    .get("lost-starts")
    .filter((/** @type {LostStart} */ one) => !settled.has(one.at));
  shelf.set("lost-starts", left);
  return !left.length;
}

/**
 * The games that were started, played on or ended elsewhere since the device last saw them.
 * @param {Shelf} shelf
 */
export async function idsChangedElsewhere(shelf) {
  const open = await openOnServer();
  if (!open) return [];
  const kept = shelf
    .games()
    .flatMap(({ stock, attempt }) => (stock || isOver(attempt) ? [] : attempt));
  /** @type {(others: Attempt[]) => (attempt: Attempt) => boolean} */
  const notIn = (others) => (one) =>
    !others.some(
      (other) =>
        other.id === one.id && other.revision === one.revision && other.status === one.status,
    );
  return [...open.filter(notIn(kept)), ...kept.filter(notIn(open))].map(({ id }) => `${id}`);
}
