// Keeps the game that is on the board, so that it resumes with no server. Loaded after the board.
import { all, byId, readJson } from "../lib/dom.js";
import { pageAgeMs } from "../lib/time.js";
import { preferences } from "../play/preferences.js";
import { device } from "../play/storage.js";
import { startBackground } from "./background.js";
import { noteSettings } from "./preferences.js";
import { currentStore, endingOf, isOver, lockName } from "./store.js";
import { fetchWords, word } from "./words.js";

/** @import {Play} from "../play/play.js" */
/** @import {Status} from "../play/status.js" */
/** @import {Sync} from "../play/sync.js" */
/** @import {OfflineStore} from "./store.js" */

/** With no move, the clock is written this often. */
const CLOCK_MS = 3000;
/** The tab that ended a game has this long to send that itself. */
const HEAD_START_MS = 2000;

/**
 * Says whether the device had room.
 * @type {(store: OfflineStore, play: Play) => boolean}
 */
function write(store, play) {
  const { attempt } = play;
  const old = store.game(attempt.id);
  if (attempt.source === "offline") {
    const board = play.history.position.digits.join("");
    const elapsed_ms = play.clock.now();
    // The stand-in has written the moves, and the end.
    if (!old || isOver(old.attempt)) return true;
    if (attempt.helped) Object.assign(old.attempt, { helped: true, help_ms: attempt.help_ms });
    if (document.hidden) return store.keep(old);
    return store.keep({ ...old, attempt: { ...old.attempt, elapsed_ms }, board, at: Date.now() });
  }
  if (play.over) store.drop(attempt.id);
  // Another tab may know more.
  if (play.over || (old && old.attempt.revision > attempt.revision)) return true;
  return store.keepCopy(play);
}

/** @param {OfflineStore} store */
function keepSettings(store) {
  const note = () => noteSettings(store, { values: preferences });
  for (const input of all("#settings input")) input.addEventListener("change", note);
  device.keepSettings = note;
  note();
  // Only the server's own page knows the server's clock.
  if (device.isCopy || device.api) return;
  const { now_ms, chosen_at_ms } = readJson("preference-times");
  noteSettings(store, { chosen_at_ms, ahead_ms: now_ms + pageAgeMs() - Date.now() });
}

/**
 * Another tab may end this game with no network, and be closed before the site is back.
 * @type {(store: OfflineStore, play: Play, sync: Sync) => void}
 */
function watchOtherTabs(store, play, sync) {
  const hasArrived = () => {
    const stored = store.game(play.attempt.id);
    return stored?.arrived_as || (stored?.late_times && !stored.late);
  };
  const isWaiting = () => Boolean(!play.ending && endingOf(play) && !hasArrived());
  const send = () => isWaiting() && dispatchEvent(new Event("syncrequest"));
  let timer = 0;
  device.endedElsewhere = isWaiting;
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(`sudoku:1:${play.attempt.id}:`) || !key.includes(":tab:")) return;
    clearTimeout(timer);
    timer = window.setTimeout(send, HEAD_START_MS);
  });
  // A hidden board asks the server when it is shown.
  addEventListener("storechange", () => {
    if (!document.hidden && !play.ending && hasArrived()) sync.refresh();
  });
}

/** @type {(play: Play, status: Status, sync: Sync) => void} */
export function keepGame(play, status, sync) {
  const store = currentStore();
  const texts = byId("texts").dataset;
  const promises = ["offline", "signedOut", "solvedOffline"].map((name) => [name, texts[name]]);
  let hasRoom = true;
  let written = "";

  /** The lines that promise to keep moves must not be said while it is untrue. */
  async function sayIfFull(/** @type {boolean} */ fits) {
    if (fits === hasRoom) return;
    hasRoom = fits;
    if (!(await fetchWords())) return;
    for (const [name = "", usual] of promises) texts[name] = hasRoom ? usual : word("keepOpen");
    if (!hasRoom) status.insist(word("noRoom"));
  }

  // It runs after each tap's paint, so it writes only when the game has changed.
  device.keep = () => {
    const { revision, status: state, ranked, helped } = play.attempt;
    const { over, queue } = play;
    const summary = [revision, state, ranked, helped, over, queue.length, document.hidden].join();
    if (summary !== written) sayIfFull(write(store, play));
    written = summary;
    return hasRoom;
  };
  device.keep();
  keepSettings(store);
  if (device.api) setInterval(() => play.active && sayIfFull(write(store, play)), CLOCK_MS);

  navigator.locks?.request(lockName(play.attempt.id), { mode: "shared" }, () => {
    return new Promise(() => {});
  });
  // A game from the stock has no server to refuse it once its player has logged out.
  document.addEventListener("visibilitychange", () => {
    if (device.api && currentStore().owner !== store.owner) location.replace("/");
  });
  watchOtherTabs(store, play, sync);
  startBackground();
}
