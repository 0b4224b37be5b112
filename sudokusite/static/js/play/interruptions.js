import { isCalm } from "./page.js";

/** @import {Play} from "./play.js" */
/** @import {Store} from "./storage.js" */
/** @import {Sync} from "./sync.js" */

const LONG_ABSENCE_MS = 60000;

/**
 * Offers to take a long absence off the clock, and in a calm game takes it off unasked.
 * Absence is measured on the game clock.
 * @param {Play} play
 * @param {Sync} sync
 * @param {Store} store
 * @param {(from: number, to: number) => Promise<void>} offer
 */
export function watchInterruptions(play, sync, store, offer) {
  const { clock } = play;
  let seen = { t: clock.now() - play.attempt.idle_ms, at: Date.now() };
  let hidden = document.hidden;
  let busy = false;

  function markSeen() {
    seen = { t: clock.now(), at: Date.now() };
    if (!play.over) store.seenT = seen.t;
  }

  /** Nothing is marked until the player answers, so a reload asks again. */
  async function offerIfLongAway() {
    busy = true;
    // Another tab or device may have been in use meanwhile.
    const moved = play.attempt.moves.map(({ t }) => t).filter((t) => t <= clock.now());
    const from = Math.max(seen.t, store.seenT, moved.pop() ?? 0);
    if (play.active && clock.now() - from > LONG_ABSENCE_MS) {
      if (isCalm(play)) {
        play.takeOff(from, clock.now());
        sync.listener.changed();
        sync.send();
      } else await offer(from, clock.now());
    }
    busy = false;
    markSeen();
  }

  async function comeBack() {
    busy = true;
    await sync.refresh();
    // A sleeping device stops our clock; with no server to ask, the time of day must do.
    const guess = seen.t + Date.now() - seen.at;
    if (hidden && sync.trouble && play.active) clock.set(Math.max(clock.now(), guess));
    hidden = false;
    await offerIfLongAway();
  }

  function lookAtPage() {
    if (busy) return;
    if (document.hidden) {
      if (!hidden) markSeen();
      hidden = true;
    } else if (hidden || Date.now() - seen.at > LONG_ABSENCE_MS) comeBack();
    else markSeen();
  }

  document.addEventListener("visibilitychange", lookAtPage);
  setInterval(lookAtPage, 2000);
  if (!hidden) offerIfLongAway();
}
