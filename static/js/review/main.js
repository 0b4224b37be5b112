// The review's page. The viewer follows the game as it was played or, from any position of it,
// the named steps to the end.
import { loadGeometry } from "../board/load-geometry.js";
import { all, byId, readJson, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { DOUBLE_TAP_MS } from "../lib/time.js";
import { History } from "../play/history.js";
import { fetchSteps } from "./fetch-steps.js";
import { gameStops, stepStops } from "./stops.js";
import { Timeline } from "./timeline.js";
import { Viewer } from "./viewer.js";

/** @import {Game, Stop} from "./types.js" */

/** @type {Game} */
const game = readJson("game");
const geometry = await loadGeometry(game.shape);
const viewer = new Viewer(new History(game.puzzle, [], geometry).start, geometry);
const played = { stops: gameStops(game, geometry), index: 0 };
const timeline = new Timeline(played.stops, (index) => {
  if (track !== played || index !== played.index) showPlayed(index);
});
const listed = all("[data-stop]");

/**
 * What the arrows move along: the game, or the steps from one of its stops.
 * @type {{stops: Stop[], index: number}}
 */
let track = played;
/** Counts what was shown, so that steps which arrive after the player moved on are dropped. */
let showings = 0;
let isFetching = false;
let walkTappedAt = -Infinity;

/** @param {number} index */
function show(index) {
  showings += 1;
  isFetching = false;
  const last = track.stops.length - 1;
  track.index = Math.max(0, Math.min(last, index));
  const stop = track.stops[track.index];
  viewer.show(stop);

  const isWalking = track !== played;
  const from = played.stops[played.index];
  timeline.pointAt(from);
  byId("viewer").classList.toggle("walking", isWalking);
  setText(byId("walk"), text(isWalking ? "leave" : "walk"));
  setUsable(["walk"], isWalking || stop.position.digits.join("") !== game.answer);
  setUsable(["back", "back-far"], track.index > 0);
  setUsable(["forward", "forward-far"], track.index < last);
  for (const button of listed) {
    button.setAttribute("aria-current", `${button.dataset.stop === from.id}`);
  }
}

/** @param {number} index */
function showPlayed(index) {
  track = played;
  show(index);
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string[]} ids
 * @param {boolean} usable
 */
function setUsable(ids, usable) {
  for (const id of ids) byId(id).setAttribute("aria-disabled", `${!usable}`);
}

/**
 * Goes to the nearest key stop in that direction, or else as far as there is.
 * @param {1 | -1} by
 */
function jump(by) {
  let index = track.index + by;
  while (track.stops[index] && !track.stops[index].isKey) index += by;
  show(index);
}

async function stepThrough() {
  if (track !== played || isFetching) return;
  if (byId("walk").getAttribute("aria-disabled") === "true") return;
  const from = played.stops[played.index];
  const askedAt = showings;
  isFetching = true;
  viewer.showError("");
  setText(byId("when"), text("loading"));
  const reply = await fetchSteps(from.move);
  if (askedAt !== showings) return;
  if (typeof reply === "string") {
    show(played.index);
    viewer.showError(reply);
  } else {
    track = { stops: stepStops(reply, from, game.answer), index: 0 };
    show(0);
  }
  bringIntoView();
}

/** On a phone the lists are under the viewer, and the explanation may be below the fold. */
const bringIntoView = () => byId("viewer").scrollIntoView({ block: "nearest" });

const leaveSteps = () => showPlayed(played.index);

/** One button leads in and out, so the second half of a double tap would undo the first. */
function toggleSteps() {
  if (performance.now() - walkTappedAt < DOUBLE_TAP_MS) return;
  walkTappedAt = performance.now();
  if (track === played) stepThrough();
  else leaveSteps();
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  /** @param {1 | -1} by */
  const move = (by) => () => (event.shiftKey ? jump(by) : show(track.index + by));
  /** @type {Record<string, () => void>} */
  const anywhere = { ArrowLeft: move(-1), ArrowRight: move(1), Escape: leaveSteps };
  // Elsewhere these keys scroll the page.
  /** @type {Record<string, () => void>} */
  const onTimeline = {
    ArrowDown: move(-1),
    ArrowUp: move(1),
    Home: () => show(0),
    End: () => show(Infinity),
  };
  // A layout without Latin letters has the key in its QWERTY place.
  const isLatin = /^[ -~]+$/.test(event.key);
  if (isLatin ? event.key.toLowerCase() === "s" : event.code === "KeyS") return stepThrough;
  return anywhere[event.key] ?? (event.target === byId("timeline") && onTimeline[event.key]);
}

/** The stop that the address names, else the longest stall, a mistake, or where it was given up. */
function firstIndex() {
  const lengths = game.stalls.map((stall) => stall.ms);
  const longest = lengths.indexOf(Math.max(...lengths));
  for (const id of [location.hash.slice(1), `stall-${longest + 1}`, "mistake-1"]) {
    const index = played.stops.findIndex((stop) => stop.id === id);
    if (index >= 0) return index;
  }
  return [game.puzzle, game.answer].includes(game.board) ? 0 : played.stops.length - 1;
}

/** @type {Record<string, () => void>} */
const buttons = {
  "back-far": () => jump(-1),
  back: () => show(track.index - 1),
  forward: () => show(track.index + 1),
  "forward-far": () => jump(1),
  walk: toggleSteps,
  retry: stepThrough,
};
for (const [id, action] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => {
    action();
    bringIntoView();
  });
}
for (const button of listed) {
  button.addEventListener("click", () => {
    showPlayed(played.stops.findIndex((stop) => stop.id === button.dataset.stop));
    // Coming back from a lesson then shows the same moment.
    history.replaceState(null, "", `#${button.dataset.stop}`);
    bringIntoView();
  });
}
byId("timeline").addEventListener("click", bringIntoView);
document.addEventListener("keydown", (event) => {
  const action = !(event.altKey || event.ctrlKey || event.metaKey) && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
show(firstIndex());
