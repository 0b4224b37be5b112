// Starts the play page, and joins its parts to each other.
import { Board } from "../board/board.js";
import { keyboardInput } from "../board/keyboard.js";
import { pointerInput } from "../board/pointer.js";
import { afterPaint } from "../lib/after-paint.js";
import { all, byId, readJson, setShown, setText } from "../lib/dom.js";
import { connect } from "../lib/http.js";
import { loadModule } from "../lib/load.js";
import { text } from "../lib/text.js";
import { formatTime, pageAgeMs, pageLoad, sleep } from "../lib/time.js";
import { makeActions } from "./actions.js";
import { copyPosition } from "./copy-position.js";
import { watchInterruptions } from "./interruptions.js";
import { drawCounts, listenToKeypad } from "./keypad.js";
import { startNewGame } from "./new-game.js";
import { branchOnDemand, fetchLabels, helpOnDemand } from "./on-demand.js";
import { ask, stayAwake, variant } from "./page.js";
import { Play } from "./play.js";
import { drawClock, drawGame } from "./screen.js";
import { guardSecondTaps, tapsOver } from "./second-tap.js";
import { preferences, watchSettings } from "./preferences.js";
import { listenToShortcuts } from "./shortcuts.js";
import { Status } from "./status.js";
import { device, Store } from "./storage.js";
import { Sync } from "./sync.js";

const TICK_MS = 200;
const LINK_PATIENCE_MS = 1500;
/** On a first visit, what offline play needs waits until the board has had the network to itself. */
const OFFLINE_AFTER_MS = navigator.serviceWorker?.controller ? 0 : 1500;

const { url = "", result = "", csrf = "" } = byId("play").dataset;
const attempt = readJson("state");
// By classic rules, a variant would show false clashes and could be sent as solved.
if (attempt.variant !== "classic" && !variant.geometry) throw new Error("variant.js is missing.");
export const store = new Store(attempt);
export const play = new Play(attempt, store.take(), variant.geometry, store.seen);
/** @type {import("./types.js").Pen} */
const pen = { noting: false, held: null };
const api = device.api ?? connect(url, csrf);
export const sync = new Sync(play, api, {
  changed: show,
  saved() {
    status.render();
    keepUnsent();
  },
  late: async (times) => (await loadModule(text("lateFinishModule")))?.askWhichTime(times),
  refused: (detail) => status.notify(detail),
});
export const status = new Status(play, sync);
const board = new Board(byId("board"), play.history.geometry, {
  state: { givens: play.history.start.digits, digits: play.history.position.digits },
  inputs: [pointerInput, keyboardInput],
  keysFrom: document,
  onDigit: (digit, asNote) => actions.enter(digit, asNote),
  onPress: (asNote) => actions.pressCell(asNote),
  onDragEnd: () => actions.endDrag(),
});
const actions = makeActions({ play, board, pen, status, changed });
const context = { play, sync, status, board, actions, changed };
const help = helpOnDemand(context);
const branch = branchOnDemand(context);
/** @type {((play: Play) => void)[]} */
const followers = [drawClock];
let leaving = false;
let areMovesKept = false;
/** The server sends an open game's result back here, so only the page that ended it leads there. */
const mayLeaveUnsent = !play.ending && !attempt.contest;

/**
 * Lets another script of the page see the game: now, after each change and as the clock runs.
 * @param {(play: Play) => void} follower
 */
export function followGame(follower) {
  followers.push(follower);
  follower(play);
}

function tellFollowers() {
  for (const follower of followers) follower(play);
}

/** Draws what the player is waiting to see, and leaves the rest until that is painted. */
function show() {
  drawGame(board, play, pen, help.render());
  branch.render();
  status.render();
  afterPaint(finishShowing);
  if (!leaving && (play.over ? !play.abandoned : hasOfflineResult())) leave();
}

/** Whether the game has ended with no network, and the worker can show its result. */
function hasOfflineResult() {
  const isStuck = mayLeaveUnsent && play.ending && sync.error === "offline";
  return isStuck && !device.api && navigator.serviceWorker?.controller && keepUnsent();
}

function finishShowing() {
  keepUnsent();
  drawCounts(play, board.state);
  tellFollowers();
  stayAwake(play.active);
}

/** Says whether the device now holds the whole game. */
function keepUnsent() {
  const isKept = device.keep?.();
  const save = { base: play.attempt.moves.length, queue: play.queue };
  areMovesKept = !play.over && Boolean(store.write(save));
  return areMovesKept && isKept;
}

/** Moves may wait only while the device holds them, and the page is there to send them. */
function send() {
  sync.send({ paced: areMovesKept && !document.hidden });
}

function changed() {
  show();
  afterPaint(send);
}

/**
 * A link waits a moment for the moves, or the next page could show the game without them.
 * @param {MouseEvent} event
 */
async function saveBeforeLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const opensTab = link?.target || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensTab || event.defaultPrevented || !play.queue.length || sync.error) return;
  event.preventDefault();
  await Promise.race([sync.send(), sleep(LINK_PATIENCE_MS)]);
  location.assign(link.href);
}

async function leave() {
  leaving = true;
  device.keep?.();
  if (play.over) store.clear();
  const celebration = document.hidden ? [] : board.element.getAnimations({ subtree: true });
  await Promise.allSettled(celebration.map((animation) => animation.finished));
  await tapsOver();
  location.replace(attempt.contest ? `/c/${attempt.contest}/` : result);
}

/**
 * Asks whether to take off the time that passed without the player.
 * @type {(cause: string, ms: number) => Promise<boolean>}
 */
async function askAboutTime(cause, ms) {
  if (attempt.pupil) return true;
  setText(byId("time-cause"), text(cause, { time: formatTime(ms) }));
  setShown(byId("time-ranked"), play.ranked);
  return (await ask("ask-time")) === "pause";
}

async function followLabels() {
  if (preferences.labels && (await fetchLabels())) show();
}

Object.assign(actions.named, help.named);
actions.named.branch = branch.start;
actions.named.copy = () => copyPosition(play, status);
if (attempt.contest) actions.named.hint = actions.named.pause = () => {};
guardSecondTaps();
listenToKeypad(actions);
listenToShortcuts(actions.named);
// These open a dialog or a panel. They wait for the click, which would otherwise land on it.
for (const button of all("[data-action]")) {
  button.addEventListener("click", actions.named[button.dataset.action ?? ""]);
}
for (const button of all("[data-level]")) {
  button.addEventListener("click", () => startNewGame(button.dataset.level ?? "", sync, status));
}
watchSettings(api, () => {
  actions.followSettings();
  followLabels();
});
followLabels();
if (play.active && !device.isCopy) play.agree(attempt.elapsed_ms + pageAgeMs(), 0);
// The page before a reload may have saved a move after the server made this one.
const isStale = device.isCopy || (pageLoad && pageLoad.type !== "navigate");
watchInterruptions(play, sync, store, askAboutTime, isStale ? sync.refresh() : undefined);
addEventListener("online", () => sync.refresh());
addEventListener("offline", show);
document.addEventListener("click", saveBeforeLink);
document.addEventListener("visibilitychange", changed);
setInterval(tellFollowers, TICK_MS);
changed();
// The first frame has its clock and its counts too.
finishShowing();
afterPaint(() => store.prune());
if (navigator.serviceWorker) {
  const start = () =>
    import("../offline/keep.js").then(({ keepGame }) => keepGame(play, status, sync));
  afterPaint(() => setTimeout(() => start().catch(() => {}), OFFLINE_AFTER_MS));
}
