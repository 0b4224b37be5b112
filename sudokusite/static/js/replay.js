// Scrubs through a move log, by the same rules as the board that made it.
import { formatTime } from "./board/clock.js";
import { all, byId } from "./board/page.js";
import { difference, State } from "./board/state.js";

/** @import {Entry} from "./board/types.js" */

const PLAYBACK_MS = 25000;
const TICK_MS = 50;
/** How many times the average wait makes each shade. */
const HEAT = [1, 2, 4];

/** @type {{puzzle: string, moves: Entry[]}} */
const { puzzle, moves } = JSON.parse(byId("log").textContent ?? "");
const cells = all("#replay td");
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const run = byId("run");
const end = Number(scrub.max);

const state = new State(puzzle);
const frames = [{ t: 0, board: state.board, cell: -1 }];
const waits = cells.map(() => 0);
let lastDigitAt = 0;
for (const move of moves) {
  const before = state.board;
  state.apply(move);
  const changes = difference(before, state.board);
  const entered = changes.find(({ cell, digit }) => digit && digit !== before.digits[cell]);
  if (entered) {
    waits[entered.cell] += move.t - lastDigitAt;
    lastDigitAt = move.t;
  }
  frames.push({ t: move.t, board: state.board, cell: (entered ?? changes[0])?.cell ?? -1 });
}
const averageWait = lastDigitAt / waits.filter(Boolean).length;

let shown = 0;
let timer = 0;

/** @param {number} index */
function show(index, t = frames[index].t) {
  shown = index;
  const { board, cell: latest } = frames[index];
  cells.forEach((node, cell) => {
    if (puzzle[cell] !== "0") return;
    const digit = board.digits[cell];
    const heat = digit && HEAT.filter((times) => waits[cell] > times * averageWait).length;
    const notes = Object.assign(document.createElement("small"), {
      textContent: board.notes[cell].join(" "),
    });
    node.className = `heat-${heat}${cell === latest ? " latest" : ""}`;
    node.replaceChildren(digit ? `${digit}` : notes);
  });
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
  let t = Number(scrub.value) % end || 0;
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
showTime(end);
