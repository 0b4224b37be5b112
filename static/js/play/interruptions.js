// Records when the board is on show, and settles the time for which it was not.
import { sleep } from "../lib/time.js";
import { SIGHTING_MS } from "./play.js";

/** @import {Play} from "./play.js" */
/** @import {Store} from "./storage.js" */
/** @import {Sync} from "./sync.js" */
/** @import {Sighting} from "./types.js" */

const LONG_ABSENCE_MS = 60000;
/** Another device's moves can wait a minute to be saved. */
const LONG_SILENCE_MS = 120000;
const BLINK_MS = 1000;
/** The question waits this long for the server, which knows of play on other devices. */
const PATIENCE_MS = 1500;

/**
 * A game in an unranked mode goes on from where it was left. Any other asks about a long absence.
 * @param {Play} play
 * @param {Sync} sync
 * @param {Store} store
 * @param {(cause: "away" | "silent", ms: number) => Promise<boolean>} ask Whether to take it off.
 * @param {Promise<void>} [refreshing] The server's newer copy, if the page has asked for one.
 */
export function watchInterruptions(play, sync, store, ask, refreshing) {
  const { clock } = play;
  /** @type {Sighting | undefined} */
  let seen;
  let isAway = true;
  let isSettling = false;

  // The tab's own sighting serves where storage is blocked.
  const lastShown = () =>
    play.lastShown(Math.max(...[seen, store.seen].flatMap((s) => s?.t ?? [])));

  function markSeen() {
    seen = { t: clock.now(), at: Date.now() };
    if (!play.over) store.noteSeen(seen.t);
  }

  /**
   * What has to be settled if the clock reads `now`.
   * @param {number} now
   */
  function absence(now) {
    const { t: from, isCertain } = lastShown();
    const isFree = isCertain && play.isUnrankedMode;
    const longest = isFree ? BLINK_MS : isCertain ? LONG_ABSENCE_MS : LONG_SILENCE_MS;
    const counts = play.active && !play.attempt.contest && now - from > longest;
    return counts ? { from, isCertain, isFree } : undefined;
  }

  /**
   * Nothing is marked until the player answers, so a reload asks again.
   * @param {Promise<void>} [refreshed]
   */
  async function comeBack(refreshed) {
    isSettling = true;
    sync.leftT = undefined;
    // After an unannounced sleep, with no server to ask, the time of day must do.
    const guess = Math.max(clock.now(), seen ? seen.t + Date.now() - seen.at : 0);
    let away = absence(guess);
    if (refreshed && !away?.isFree) {
      play.isHeld = Boolean(away);
      const patience = sleep(PATIENCE_MS);
      const isAnswered = await Promise.race([refreshed.then(() => !sync.error), patience]);
      play.isHeld = false;
      const knowsBetter = isAnswered && !play.commands.length;
      if (play.active && !knowsBetter) clock.set(Math.max(clock.now(), guess));
      away = absence(clock.now());
    }
    if (away) {
      const { from, isCertain, isFree } = away;
      const isOff = isFree || (await ask(isCertain ? "away" : "silent", clock.now() - from));
      if (isOff && play.active) play.takeOff(from);
      sync.listener.changed();
      sync.send();
    }
    isSettling = isAway = false;
    markSeen();
    lookAtPage();
  }

  /** @returns {unknown} */
  function lookAtPage() {
    clock.setHidden(document.hidden);
    if (isSettling) return;
    // A device can fall asleep without hiding its page.
    isAway ||= Date.now() - (seen?.at ?? 0) > LONG_ABSENCE_MS;
    if (!document.hidden) return isAway ? comeBack(sync.refresh()) : markSeen();
    if (isAway) return;
    isAway = true;
    markSeen();
    sync.leave(clock.now());
  }

  document.addEventListener("visibilitychange", lookAtPage);
  setInterval(lookAtPage, SIGHTING_MS);
  if (document.hidden) lookAtPage();
  else comeBack(refreshing);
}
