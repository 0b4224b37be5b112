// A contest's page: it follows the news, counts down, leads to the board, and offers a rematch.
import { byId, readJson, setAttribute, setText } from "../lib/dom.js";
import { formatTime, pageLoad } from "../lib/time.js";
import { factsOf, showWhatApplies } from "./facts.js";
import { keepPolling } from "./polling.js";
import { ServerClock } from "./server-clock.js";
import { showStandings } from "./standings.js";

/** @import { News, Setup } from "./news.js" */

const BRISK_MS = 1100;
// Shorter than the countdown, so that even an early start is heard of in time.
const SLOW_MS = 3000;
const IDLE_MS = 30_000;
// Polling is brisk for this long before a planned start, and after the end.
const NEAR_MS = 5 * 60_000;
// Older news than this is no ground for leaving the page: the contest may be over by now.
const FRESH_MS = 8000;
const DAY_MS = 24 * 3600_000;

/** @type {Setup} */
const setup = readJson("contest-setup");
const clock = new ServerClock();
let news = setup.news;
let heardAt = 0;
let isConnected = true;
let ticker = 0;
// Whoever comes back here from their board, or to an old contest, has come to look.
let leadsToBoard = !setup.isScreen && !news.attempt;
// A projector has nobody to take up the offer, so it follows a rematch once that begins.
const leadsToRematch = setup.isScreen && !news.rematch;
/** @type {News["state"] | undefined} */
let rematchState;

/** The state by the server's clock, which runs on between replies. Only the server ends it. */
function currentState() {
  if (news.state === "over" || news.state === "playing" || !news.starts_at_ms) return news.state;
  const left = news.starts_at_ms - clock.now();
  if (left <= 0) return "playing";
  return left <= setup.countdownMs ? "countdown" : news.state;
}

function show() {
  const current = { ...news, state: currentState() };
  setAttribute(byId("contest"), "data-state", current.state);
  showStandings(current, setup.words);
  const isRematchOn = rematchState === "countdown" || rematchState === "playing";
  showWhatApplies({ ...factsOf(current, setup.isScreen), rematch_on: isRematchOn });
  if (news.attempt) setAttribute(byId("own-result"), "href", `/result/${news.attempt}/`);
  if (news.starts_at_ms) showStartTime(news.starts_at_ms);
  if (news.rematch && !rematchState) offerRematch(news.rematch);
}

/** @param {number} ms */
function showStartTime(ms) {
  const text = new Date(ms).toLocaleString(document.documentElement.lang, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
  setText(byId("starts-at"), text);
}

/** @param {string} code */
function offerRematch(code) {
  const url = `/c/${code}/${setup.isScreen ? "?screen" : ""}`;
  setAttribute(byId("rematch"), "href", url);
  rematchState = "lobby";
  const stop = keepPolling(`/api/v1/contests/${code}/`, {
    /** @param {News} latest */
    onNews({ state }) {
      rematchState = state;
      if (state === "over") stop();
      else if (state !== "lobby" && leadsToRematch) location.assign(url);
      show();
    },
    pauseMs: () => SLOW_MS,
  });
}

/** Runs at each whole second before the next moment, so that every device turns together. */
function tick() {
  clearTimeout(ticker);
  const state = currentState();
  if (state !== byId("contest").dataset.state) show();
  const moment = state === "playing" ? news.ends_at_ms : news.starts_at_ms;
  if (state === "over" || !moment) return;
  const left = Math.max(0, moment - clock.now());
  const seconds = Math.ceil(left / 1000);
  setText(byId("timer"), state === "countdown" ? seconds : timeLeft(seconds * 1000));
  if (state === "playing") goToBoard();
  ticker = setTimeout(tick, Math.ceil(left % 1000) || 1000);
}

/** @param {number} ms */
function timeLeft(ms) {
  if (ms < 2 * DAY_MS) return formatTime(ms);
  /** @type {Intl.NumberFormatOptions} */
  const inDays = { style: "unit", unit: "day", unitDisplay: "long" };
  return Math.floor(ms / DAY_MS).toLocaleString(document.documentElement.lang, inDays);
}

function goToBoard() {
  const form = /** @type {HTMLFormElement} */ (byId("enter"));
  const isSure = isConnected && performance.now() - heardAt < FRESH_MS;
  if (!leadsToBoard || form.hidden || !isSure) return;
  leadsToBoard = false;
  form.submit();
}

function pauseMs() {
  if (news.rematch) return IDLE_MS;
  if (news.state === "playing") return BRISK_MS;
  const moment = news.state === "over" ? news.ends_at_ms : news.starts_at_ms;
  return moment && Math.abs(moment - clock.now()) > NEAR_MS ? SLOW_MS : BRISK_MS;
}

/** @type {(latest: News, sentAt: number, arrivedAt?: number) => void} */
function onNews(latest, sentAt, arrivedAt = performance.now()) {
  clock.agree(latest.now_ms, sentAt, arrivedAt);
  news = latest;
  heardAt = arrivedAt;
  isConnected = true;
  byId("lost").hidden = true;
  show();
  tick();
}

/** @param {number} failures */
function onFailure(failures) {
  isConnected = false;
  // One lost reply is not worth a word.
  byId("lost").hidden = failures < 2 && navigator.onLine;
}

function onGone() {
  clearTimeout(ticker);
  byId("lost").hidden = true;
  byId("gone").hidden = false;
  byId("contest").hidden = true;
}

onNews(news, 0, pageLoad?.responseStart || performance.now());
keepPolling(`/api/v1/contests/${news.code}/`, { onNews, onFailure, onGone, pauseMs });
