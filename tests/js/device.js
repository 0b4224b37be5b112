// A player's browsers, for test_clock_model.py: the real scripts, on a clock that the test moves.
// Each line of input is an event. Each line of output is a request to the site, or what is on show.
/* global document */
import { readSync, writeSync } from "node:fs";
import { setImmediate as settle } from "node:timers/promises";

import { connect } from "../../static/js/lib/http.js";
import { catchUpGames, idsWithSaves } from "../../static/js/offline/sending.js";
import { clockOf, OfflineStore } from "../../static/js/offline/store.js";
import { watchInterruptions } from "../../static/js/play/interruptions.js";
import { Play } from "../../static/js/play/play.js";
import { Store } from "../../static/js/play/storage.js";
import { Sync } from "../../static/js/play/sync.js";

const offlineStore = new OfflineStore("1");
const buffer = Buffer.alloc(1 << 16);
let now, awake, devices, device, timers, isCut, losing, id, board, choice, asked, isLocked;

function exchange(message) {
  writeSync(1, `${JSON.stringify(message)}\n`);
  let line = "";
  while (!line.endsWith("\n")) {
    const length = readSync(0, buffer);
    if (!length) process.exit();
    line += buffer.toString("utf8", 0, length);
  }
  return JSON.parse(line);
}

class Storage {
  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

function addTimer(run, ms, every) {
  const timer = { run, due: awake + ms, every };
  timers.add(timer);
  return timer;
}

Date.now = () => device.epoch + now;
performance.now = () => awake;
Object.defineProperty(globalThis, "localStorage", { get: () => device.storage });
Object.defineProperty(globalThis, "navigator", {
  value: { locks: { request: (_name, _options, use) => use(!isLocked) } },
});
Object.assign(globalThis, {
  setTimeout: (run, ms) => addTimer(run, ms),
  setInterval: (run, ms) => addTimer(run, ms, ms),
  clearTimeout: (timer) => timers.delete(timer),
  async fetch(url, { method, body }) {
    if (isCut) throw new Error("No network");
    const reply = exchange({ url, method, body, now });
    // A page that is closing never hears the reply.
    if (board?.isClosing) await new Promise(() => {});
    if (method === "POST" && losing-- > 0) throw new Error("The reply was lost");
    return { status: reply.status, json: () => reply.body, headers: new Map() };
  },
});

function newPage() {
  timers = new Set();
  board = undefined;
  globalThis.document = Object.assign(new EventTarget(), { cookie: "", hidden: false });
}

function answer(question) {
  asked.push(question);
  return choice;
}

/** Joins the parts as js/play/main.js and js/offline/play.js do. */
async function open({ early }) {
  newPage();
  const api = connect(`/api/v1/attempts/${id}/`, "");
  const kept = offlineStore.game(id);
  const isCopy = kept && (isCut || early);
  const attempt = isCopy ? { ...kept.attempt, elapsed_ms: clockOf(kept) } : (await api("")).body;
  const store = new Store(attempt);
  const play = new Play(attempt, store.take(), undefined, store.seen);
  const keep = () => {
    offlineStore.keepCopy(play);
    store.write({ base: play.attempt.moves.length, queue: play.queue });
  };
  const late = async () => answer("late");
  const sync = new Sync(play, api, { changed: keep, saved: keep, refused: assertNever, late });
  const changed = () => (keep(), sync.send());
  const ask = async (cause) => answer(cause) === "pause";
  board = { play, sync, changed };
  watchInterruptions(play, sync, store, ask, isCopy ? sync.refresh() : undefined);
  changed();
}

function assertNever(detail) {
  throw new Error(`Refused: ${detail}`);
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
  board.changed();
}

const events = {
  start(game) {
    [id, now, awake, isCut, losing] = [game.id, 0, 0, false, 0];
    devices = game.epochs.map((epoch) => ({ epoch, storage: new Storage() }));
    [device] = devices;
    return open({});
  },
  /** A sleeping device runs no timers, and its steady clock stands still. */
  async wait({ ms, asleep }) {
    const end = now + ms;
    while (!asleep) {
      const [timer] = [...timers].sort((one, other) => one.due - other.due);
      const step = timer ? timer.due - awake : Infinity;
      if (now + step > end) break;
      [now, awake] = [now + step, timer.due];
      if (timer.every) timer.due += timer.every;
      else timers.delete(timer);
      timer.run();
      await settle();
    }
    if (!asleep) awake += end - now;
    now = end;
  },
  move: ({ move }) => (board.play.move(move), board.changed()),
  command: ({ call }) => (board.play.command(call), board.changed()),
  cut: () => (isCut = true),
  connect: () => ((isCut = false), board?.sync.refresh()),
  lose: ({ count }) => (losing = count),
  hide: () => setHidden(true),
  show: () => setHidden(false),
  async close() {
    board.isClosing = true;
    setHidden(true);
    await settle();
    newPage();
  },
  crash: newPage,
  open,
  swap: () => ([device] = devices.reverse()),
  /** Sends and asks as js/offline/background.js does. Another tab may hold the game's lock. */
  async home({ locked }) {
    isLocked = locked;
    await catchUpGames(offlineStore, idsWithSaves());
    const kept = offlineStore.game(id);
    if (!kept?.late_times || kept.late) return;
    offlineStore.keep({ ...kept, late: answer("late") });
    await catchUpGames(offlineStore, idsWithSaves());
  },
};

for (let event = exchange({}); ;) {
  [choice, asked] = [event.choice, []];
  await events[event.name](event);
  await settle();
  event = exchange({ asked, clock: board?.play.clock.now() });
}
