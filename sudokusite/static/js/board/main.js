import { makeActions } from "./actions.js";
import { formatTime } from "./clock.js";
import { HintPanel, makeHelp } from "./help.js";
import { listen } from "./input.js";
import { watchInterruptions } from "./interruptions.js";
import { afterPaint, ask, byId, stayAwake, text, write } from "./page.js";
import { Play } from "./play.js";
import { render, renderClock } from "./render.js";
import { watchSettings } from "./settings.js";
import { Status } from "./status.js";
import { Store } from "./storage.js";
import { connect, Sync } from "./sync.js";

const { url = "", result = "", csrf = "" } = byId("play").dataset;
const attempt = JSON.parse(byId("state").textContent ?? "");
const store = new Store(attempt);
const play = new Play(attempt, store.take());
const selected = Math.max(0, play.state.board.digits.indexOf(0));
/** @type {import("./types.js").Cursor} */
const cursor = { selected, group: [selected], noting: false, held: null };
const api = connect(url, csrf);
const sync = new Sync(play, api, {
  changed: show,
  late: (ms) => askAboutTime("late", ms),
  refused: (detail) => status.notify(detail),
});
const status = new Status(play, sync);
const panel = new HintPanel();
let leaving = false;

function show() {
  panel.render(play);
  render(play, cursor, panel.marks);
  status.render();
  stayAwake(play.active);
  if (!play.over) store.write({ base: play.attempt.moves.length, queue: play.queue });
  else if (!leaving) leave();
}

function changed() {
  show();
  afterPaint(() => sync.send());
}

async function leave() {
  leaving = true;
  store.clear();
  const celebration = document.hidden ? [] : byId("board").getAnimations({ subtree: true });
  await Promise.allSettled(celebration.map((animation) => animation.finished));
  location.replace(result);
}

/** @param {string} cause @param {number} ms */
async function askAboutTime(cause, ms) {
  write(byId("time-cause"), text(cause, { time: formatTime(ms) }));
  byId("time-ranked").hidden = !play.ranked;
  return (await ask("ask-time")) || "keep";
}

const notify = status.notify.bind(status);
const actions = makeActions(play, cursor, changed, notify);
Object.assign(actions.named, makeHelp(play, sync, panel, actions, changed, notify));
listen(actions, cursor);
watchSettings(api, actions.release);
watchInterruptions(play, sync, store, async (from, to) => {
  if ((await askAboutTime("away", to - from)) === "pause" && play.active) play.takeOff(from, to);
  changed();
});
addEventListener("online", () => sync.refresh());
addEventListener("offline", show);
document.addEventListener("visibilitychange", changed);
setInterval(() => renderClock(play), 200);
// The server read its clock before this page's scripts loaded.
const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (play.active && load)
  play.clock.set(attempt.elapsed_ms + performance.now() - load.responseStart);
// The page before a reload may have saved a move after the server made this one.
if (load && load.type !== "navigate") sync.refresh();
changed();
store.prune();
