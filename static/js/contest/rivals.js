// Makes the play page a contest's: follows the standings, and leads to the contest's page at its end.
// Only a contest's board has this script. It runs after play/main.js.
import { afterPaint } from "../lib/after-paint.js";
import { all, byId, setShown, setText } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { tryStorage } from "../lib/storage.js";
import { text } from "../lib/text.js";
import { formatTime } from "../lib/time.js";
import { Clock } from "../play/clock.js";
import { followGame, play, status, store, sync } from "../play/main.js";
import { ask } from "../play/page.js";
import { drawRivals, drawTimeLeft, nearest, words } from "./strip.js";

/** @import {Nearby} from "./strip.js" */

const POLL_MS = 1500;
// A board that opens this soon after the start waits as long to poll, while others get theirs.
const QUIET_MS = 2000;
const FAREWELL_MS = 4000;

const code = play.attempt.contest;
const contestPage = `/c/${code}/`;
/** A reload with no signal still has the limit and the last standings. They go with the tab's other keys. */
const keptKey = `${store.prefix}seen-rivals`;
/** Time since the common start. Unlike the game's clock, it runs on while a finish is unsent. */
const clock = new Clock();
/** @type {Nearby | undefined} */
let nearby = tryStorage(() => JSON.parse(localStorage[keptKey].replace(/^0:\d+:/, "")));
let hasEnded = false;
let saidTimeIsUp = false;
let timer = 0;

function draw() {
  // The signal may go before the first standings come.
  const limitMs = nearby?.limitMs ?? play.attempt.closes_t;
  if (!limitMs || hasEnded) return;
  const leftMs = limitMs - Math.max(clock.now(), play.clock.now());
  if (nearby) drawRivals(nearby, play.filledCount);
  drawTimeLeft(leftMs);
  // Only the server ends the game, since a device that slept may have the time wrong.
  if (leftMs > 0 || saidTimeIsUp) return;
  saidTimeIsUp = true;
  status.insist(words.timeIsUp ?? "");
}

/**
 * Stops the game for good, says why, and leads to the contest's page.
 * @param {string} message
 */
async function end(message) {
  if (hasEnded || play.over) return;
  hasEnded = true;
  sync.stop();
  // The board then takes no more moves, and the device forgets the game and what was unsent.
  play.abandoned = true;
  sync.listener.changed();
  store.clear();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  setText(byId("contest-ended-title"), message);
  // A solve that came too late is explained, and that stays until it is read.
  const missedMs = message === words.over && play.ending?.finished_t;
  if (missedMs)
    setText(byId("contest-missed"), text("solveMissed", { time: formatTime(missedMs) }));
  const read = new Promise((resolve) => missedMs || setTimeout(resolve, FAREWELL_MS));
  await Promise.race([ask("contest-ended"), read]);
  location.replace(contestPage);
}

/** Reads the contest once. Gives how long the server wants to be left alone. */
async function poll() {
  const reply = await fetchJson(`/api/v1/contests/${code}/`);
  const { body } = reply;
  byId("rivals").classList.toggle("stale", reply.status !== 200);
  // The player has been removed from the contest's club.
  if (body?.code === "members_only") end(words.removed ?? "");
  if (reply.status !== 200 || hasEnded || play.over) return reply.retryMs;
  // The finish that ended the contest may be this player's, whose reply is still on its way.
  const own = body.standings.find((/** @type {{id: number}} */ row) => row.id === body.me);
  const isAccepted = play.ending?.call === "finish" && own?.status === "solved";
  if (body.removed) end(words.removed ?? "");
  // Logging in on another device has merged two boards.
  else if (body.attempt && body.attempt !== play.attempt.id) end(words.replaced ?? "");
  else if (body.state === "over" && !isAccepted) end(words.over ?? "");
  else if (own) follow(body, reply.tripMs, own.status);
  return 0;
}

/** @type {(contest: any, tripMs: number, ownStatus: string) => void} */
function follow(contest, tripMs, ownStatus) {
  const elapsedMs = contest.now_ms - contest.starts_at_ms;
  clock.agree(elapsedMs, tripMs);
  play.agree(elapsedMs, tripMs);
  nearby = nearest(contest);
  afterPaint(draw);
  afterPaint(keepNearby);
  // The player has ended the game on another device.
  if (["solved", "given_up"].includes(ownStatus) && !play.ending) sync.refresh();
}

/** The value starts as the store's "seen" does, so that the store clears an old one away. */
function keepNearby() {
  if (play.over) return;
  tryStorage(() => localStorage.setItem(keptKey, `0:${Date.now()}:${JSON.stringify(nearby)}`));
}

let isPolling = false;

/** One poll runs at a time, and a hidden tab makes none. */
async function keepPolling() {
  clearTimeout(timer);
  if (isPolling || document.hidden || play.over) return;
  isPolling = true;
  const startedAt = performance.now();
  const retryMs = await poll().catch(() => 0);
  isPolling = false;
  timer = window.setTimeout(keepPolling, retryMs || startedAt + POLL_MS - performance.now());
}

/** A refusal, or a game that closed unasked, may mean that the contest is over for this player. */
function explainRefusals() {
  const { api } = sync;
  sync.api = async (call, body) => {
    const reply = await api(call, body);
    const wasClosed = reply.body.status === "given_up" && call !== "give-up";
    if (wasClosed || [403, 404, 409].includes(reply.status)) await poll().catch(() => 0);
    if ((reply.body.attempt ?? reply.body).unranked_reason === "time_up") end(words.over ?? "");
    // After the end no reply counts, so nothing is tried again.
    return hasEnded ? new Promise(() => {}) : reply;
  };
}

setShown(byId("rivals"), true);
for (const link of all("[data-contest-link]")) link.setAttribute("href", contestPage);
setText(byId("give-up-text"), words.giveUp ?? "");
clock.set(Math.max(play.attempt.elapsed_ms, play.clock.now()), true);
explainRefusals();
followGame(draw);
status.render();
if (play.attempt.elapsed_ms < QUIET_MS) timer = window.setTimeout(keepPolling, QUIET_MS);
else keepPolling();
document.addEventListener("visibilitychange", keepPolling);
addEventListener("online", keepPolling);
