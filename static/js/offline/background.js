// Runs on every page once it is on show: sends what waits, and tops up the stock.
import { element } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { readStored, removeStored, writeStored } from "../lib/storage.js";
import { formatTime } from "../lib/time.js";
import { device } from "../play/storage.js";
import "../shell/register.js";
import { askWhichTime } from "./late-finish.js";
import { showGamesLeftHere } from "./left-here.js";
import { noteSettings, sendSettings } from "./preferences.js";
import * as sending from "./sending.js";
import { currentStore, isWaiting, UNSENT_SETTINGS_KEY } from "./store.js";
import { topUp } from "./stock.js";
import { fetchWords, showNotice, word } from "./words.js";

/** @import {OfflineStore} from "./store.js" */

const RETRY_MS = 2000;
const LONGEST_RETRY_MS = 15000;
/** A full stock, and the copies of open games, are compared with the server's this often. */
const FRESH_MS = 600000;

const boardId = location.pathname.match(/^\/play\/([^/]+)/)?.[1];
const resultId = location.pathname.match(/^\/result\/([^/]+)/)?.[1];
let started = false;
let retry = 0;
let failures = 0;
let isAsking = false;
/** The games whose question was dismissed, which the next page asks again. */
const putOff = new Set();
let askedAt = Date.now() - performance.now();

function hasRoom() {
  const fits = writeStored("sudoku:1:probe", "x".repeat(2000));
  removeStored("sudoku:1:probe");
  return fits;
}

async function sayNoRoom() {
  // The board says so itself, and one other page is enough.
  if (location.pathname === "/" && (await fetchWords())) showNotice(word("noRoom"));
}

/** @type {(store: OfflineStore, ids: string[]) => Promise<boolean>} */
async function sayIfMissed(store, ids) {
  const missed = ids.map((id) => store.game(id)).find((stored) => stored?.missed);
  if (!missed || !(await fetchWords())) return false;
  showNotice(word("solveMissed", { time: formatTime(missed.attempt.elapsed_ms) }));
  return true;
}

function offerLogIn() {
  if (/^\/(accounts|pupil)\//.test(location.pathname)) return;
  const href = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
  showNotice(word("sessionEnded").replace(/\.$/, ". "), element("a", { href }, word("logIn")));
}

/** A kind of game that was never played before needs its own stock. */
function needsStock(/** @type {OfflineStore} */ store) {
  const kinds = store.games().map(({ attempt }) => `${attempt.variant}:${attempt.level}`);
  const known = store.get("stocked-kinds") ?? [];
  const fresh = kinds.filter((kind) => !known.includes(kind));
  if (fresh.length) {
    store.set("stocked-kinds", [...new Set([...known, ...fresh])]);
    store.set("stocked-at", 0);
  }
  return Math.abs(Date.now() - (store.get("stocked-at") ?? 0)) > FRESH_MS;
}

/** Says whether there is nothing to try again. */
async function round() {
  const store = currentStore();
  if (!hasRoom()) sayNoRoom();
  const saves = sending.idsWithSaves().filter((id) => id !== boardId || device.endedElsewhere?.());
  const waiting = store.games().some(isWaiting) || saves.some((id) => store.game(id));
  // The board sends its own settings.
  const hasSettings = !boardId && readStored(UNSENT_SETTINGS_KEY);
  // A stock is of no use where no worker can open the site offline.
  const canStock =
    !store.isNobodys && hasRoom() && (await navigator.serviceWorker.getRegistration());
  const stocking = canStock && needsStock(store);
  const mayHaveChanged = canStock && /^\/(settings\/)?$/.test(location.pathname);
  const lostStarts = store.get("lost-starts")?.length;
  const hasWork = waiting || saves.length || hasSettings || lostStarts;
  if (!(hasWork || stocking || mayHaveChanged)) return true;

  const { status, body } = await fetchJson("/device/");
  if (status !== 200) return status === 403;
  if (!body.player) {
    if (waiting && (await fetchWords())) offerLogIn();
    return true;
  }
  // The reply has corrected the cookie, so the next round finds the right store.
  if (body.player !== store.owner) return false;
  store.set("is-guest", body.is_guest);
  if (!hasSettings && !boardId) noteSettings(store, { values: body.preferences });
  await sending.claimGuestGames(store);
  // These go first, since only their clocks are running.
  const caughtUp = await sending.catchUpGames(store, saves);
  const settingsSent = !hasSettings || (await sendSettings(store));
  const noneLost = await sending.discardLostStarts(store);
  const sent = (await sending.sendStockGames(store)) && caughtUp;
  await sayIfMissed(store, saves);
  // The last page may have closed before it heard that its discard had worked.
  if (sent && (waiting || (lostStarts && !failures))) store.set("sent-at", Date.now());
  renewHome();
  if (sent && stocking) {
    if (!(await topUp(store))) sayNoRoom();
    const changed = await sending.idsChangedElsewhere(store);
    const others = changed.filter((id) => id !== boardId);
    await sending.catchUpGames(store, others);
  }
  dispatchEvent(new Event("storechange"));
  return (
    sent && settingsSent && noneLost && !(stocking && needsStock(store) && !store.get("stock"))
  );
}

/** Fetches home again if any page has sent games since it was asked for. */
async function renewHome() {
  const sentAt = currentStore().get("sent-at");
  if (location.pathname !== "/" || !(sentAt > askedAt && sentAt <= Date.now())) return;
  askedAt = Date.now();
  (await import("../shell/refresh-home.js")).refreshHome();
}

/** A board is not interrupted for another game's sake, so the next page asks. */
async function askAboutLateFinish() {
  const store = currentStore();
  const stored = store
    .games()
    .find((one) => one.late_times && !one.late && !putOff.has(one.attempt.id));
  if (!stored?.late_times || boardId || isAsking || document.hidden) return;
  const { id } = stored.attempt;
  isAsking = true;
  const late = await askWhichTime(stored.late_times);
  isAsking = false;
  if (late === "") putOff.add(id);
  const latest = store.game(id);
  if (!late || !latest || !store.keep({ ...latest, late })) return;
  await run();
  const href = `/result/${id}/`;
  if (!store.game(id)?.arrived_as || isAsking) return;
  if (location.pathname === "/") location.assign(href);
  else showNotice(`${word("arrived")} `, element("a", { href }, word("view")));
}

/** Tabs take turns, so the second finds the work done. */
async function run() {
  const done = await navigator.locks.request("sudoku:background", round).catch(() => false);
  clearTimeout(retry);
  failures = done ? 0 : failures + 1;
  if (!done) retry = window.setTimeout(run, Math.min(RETRY_MS * failures, LONGEST_RETRY_MS));
  askAboutLateFinish();
}

/** Firefox would show a prompt, so there it is asked only if the player has allowed it already. */
async function askToPersist() {
  if (navigator.userAgent.includes("Firefox/")) {
    const name = /** @type {PermissionName} */ ("persistent-storage");
    if ((await navigator.permissions.query({ name })).state !== "granted") return;
  }
  await navigator.storage?.persist?.();
}

export function startBackground() {
  // Over plain HTTP a browser has neither, and each board sends its own moves.
  if (started || !navigator.locks || !navigator.serviceWorker) return;
  started = true;
  addEventListener("online", run);
  addEventListener("syncrequest", run);
  document.addEventListener("visibilitychange", () => document.hidden || run());
  addEventListener("pointerup", () => setTimeout(() => askToPersist().catch(() => {}), 100), {
    once: true,
  });
  run();
  if (navigator.serviceWorker.controller) return;
  // On a first visit the worker is only now being registered.
  setTimeout(run, 500);
  navigator.serviceWorker.ready.then(run);
}

// The board starts it once its game is kept.
if (!boardId) startBackground();
// The server's result knows only that the time ran out. Once that is read, home can forget it.
if (resultId && !document.documentElement.dataset.shell) {
  const store = currentStore();
  sayIfMissed(store, [resultId]).then((isSaid) => isSaid && store.drop(resultId));
}
if (location.pathname === "/") {
  showGamesLeftHere();
  addEventListener("storage", renewHome);
  for (const event of ["storechange", "storage", "pageshow"]) {
    addEventListener(event, showGamesLeftHere);
  }
}
