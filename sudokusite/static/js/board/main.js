import { makeActions } from "./actions.js";
import { formatTime } from "./clock.js";
import { helpOnDemand } from "./help-loader.js";
import { listen } from "./input.js";
import { watchInterruptions } from "./interruptions.js";
import { afterPaint, ask, byId, pageAgeMs, pageLoad, stayAwake, text, write } from "./page.js";
import { Play } from "./play.js";
import { render, renderClock } from "./render.js";
import { guardSecondTaps, tapsOver } from "./second-tap.js";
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
let leaving = false;

function show() {
  render(play, cursor, help.render());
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
  await tapsOver();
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
const help = helpOnDemand({ play, sync, status, actions, changed });
Object.assign(actions.named, help.named);
guardSecondTaps();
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
if (play.active) play.clock.set(attempt.elapsed_ms + pageAgeMs());
// The page before a reload may have saved a move after the server made this one.
if (pageLoad && pageLoad.type !== "navigate") sync.refresh();
changed();
store.prune();
