// Scrubs through a move log, by the same rules as the board that made it.
import { Board } from "./board/board.js";
import { loadGeometry } from "./board/load-geometry.js";
import { byId, readJson } from "./lib/dom.js";
import { formatTime } from "./lib/time.js";
import { changesBetween, History } from "./play/history.js";

/** @import {Shape} from "./board/variants.js" */
/** @import {Entry} from "./play/types.js" */

const PLAYBACK_MS = 25000;
const TICK_MS = 50;
/** How many times the average wait makes each shade. */
const HEAT = [1, 2, 4];

/**
 * Only a curator's page has leaps. Each is a move's index, and its cell.
 * @type {{puzzle: string, moves: Entry[], leaps: [number, number][], shape: Shape}}
 */
const { puzzle, moves, leaps, shape } = readJson("log");
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const run = byId("run");
const end = Number(scrub.max);

const geometry = await loadGeometry(shape);
const history = new History(puzzle, [], geometry);
const board = new Board(byId("board"), geometry, {
  words: { ...byId("board").dataset, leap: byId("replay").dataset.leap },
  state: {
    givens: history.start.digits,
    highlights: { peers: false, digits: false, notes: false, clashes: false },
  },
});
board.element.setAttribute("aria-readonly", "true");

/** The position after each move, with the move's time and its main cell. */
const frames = [{ t: 0, position: history.position, cell: -1 }];
/** How long the player took to find each cell's digit. */
const waits = board.cells.map(() => 0);
let lastDigitAt = 0;
for (const move of moves) {
  const before = history.position;
  history.apply(move);
  const changes = changesBetween(before, history.position);
  const entered = changes.find(({ digit }) => digit);
  if (entered) {
    waits[entered.cell] += move.t - lastDigitAt;
    lastDigitAt = move.t;
  }
  frames.push({ t: move.t, position: history.position, cell: (entered ?? changes[0])?.cell ?? -1 });
}
const averageWait = lastDigitAt / waits.filter(Boolean).length;
const heats = waits.map((wait) => HEAT.filter((times) => wait > times * averageWait).length);

let shown = 0;
let timer = 0;

/** @param {number} index */
function show(index, t = frames[index].t) {
  shown = index;
  const { position, cell: latest } = frames[index];
  const filled = board.geometry.cells.filter((cell) => position.digits[cell]);
  /** @type {Record<string, number[]>} */
  const marks = { latest: [latest] };
  for (let heat = 1; heat <= HEAT.length; heat++) {
    marks[`heat-${heat}`] = filled.filter((cell) => heats[cell] === heat);
  }
  marks.leap = leaps
    .filter(([move, cell]) => move < index && position.digits[cell])
    .map(([, cell]) => cell);
  const { digits, notes, corner, colour } = position;
  board.set({ digits, notes, corner, colour, marks });
  scrub.value = `${t}`;
  scrub.setAttribute("aria-valuetext", formatTime(t));
  byId("at").textContent = formatTime(t);
}

/** @param {number} t */
const showTime = (t) => show(frames.filter((frame) => frame.t <= t).length - 1, t);

function stop() {
  clearInterval(timer);
  timer = 0;
  run.textContent = run.dataset.run ?? "";
}

/** @param {number} by */
function step(by) {
  stop();
  show(Math.max(0, Math.min(frames.length - 1, shown + by)));
}

run.addEventListener("click", () => {
  if (timer) return stop();
  // From the end, it starts again.
  let t = Number(scrub.value) < end ? Number(scrub.value) : 0;
  run.textContent = run.dataset.stop ?? "";
  timer = window.setInterval(() => {
    t = Math.min(end, t + Math.max(TICK_MS, (end * TICK_MS) / PLAYBACK_MS));
    showTime(t);
    if (t === end) stop();
  }, TICK_MS);
});
scrub.addEventListener("input", () => {
  stop();
  showTime(Number(scrub.value));
});
// A key would otherwise move it by one millisecond.
scrub.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(by);
});
byId("back").addEventListener("click", () => step(-1));
byId("forward").addEventListener("click", () => step(1));
document.getElementById("next-leap")?.addEventListener("click", () => {
  stop();
  // A move's frame is the one after its index. The last leap leads back to the first.
  const [move] = leaps.find(([each]) => each >= shown) ?? leaps[0];
  show(move + 1);
});
showTime(end);
