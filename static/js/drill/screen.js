// Shows a round of drills as the server describes it: the board, the words and the keys.
import { showLabels } from "../board/labels.js";
import { clearStep, drawLegend, drawStep, spaced } from "../board/step.js";
import { all, byId, element, setShown } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { DOUBLE_TAP_MS } from "../lib/time.js";

/** @import {Board} from "../board/board.js" */
/** @import {Candidate, Step} from "../board/step.js" */

/**
 * @typedef {object} Drill
 * @property {number} id
 * @property {number} number
 * @property {string} variant
 * @property {number} size
 * @property {string} regions
 * @property {import("../board/cages.js").Cage[]} cages
 * @property {boolean} own
 * @property {string} puzzle
 * @property {string} grid
 * @property {number[][]} candidates
 * @property {"place" | "eliminate"} asks_for
 * @property {{text: string, area: number[]} | null} where
 * @property {string | null} outcome
 * @property {{cell: number, digit: number} | null} answer
 * @property {string} verdict
 * @property {Step | null} step
 *
 * @typedef {{length: number, outcomes: string[], finished: boolean, drill: Drill}} Round
 */

/**
 * @param {Board} board
 * @param {(digit: number) => void} onDigit
 */
export function makeKeys(board, onDigit) {
  const keys = board.geometry.digits.map((digit) => {
    const key = element("button", { className: "button digit" }, `${digit}`);
    key.addEventListener("click", () => onDigit(digit));
    return key;
  });
  for (const key of all("#keys .digit")) key.remove();
  byId("keys").prepend(...keys);
}

/**
 * Makes the keys of the selected cell's candidates stand out.
 * @param {Board} board
 */
export function markKeys({ state }) {
  const candidates = state.visibleNotes(state.selected);
  all("#keys .digit").forEach((key, index) => {
    key.classList.toggle("candidate", candidates.includes(index + 1));
  });
}

/**
 * @param {Board} board
 * @param {Drill} drill
 */
export function setPosition(board, { puzzle, grid, candidates }) {
  clearStep(board);
  showLabels(board, true);
  board.set({ givens: [...puzzle].map(Number), digits: [...grid].map(Number), notes: candidates });
  board.select(grid.indexOf("0"));
}

/**
 * @param {Board} board
 * @param {Round} round
 */
export function showRound(board, round) {
  const { where, step, outcome, answer, candidates } = round.drill;
  const wrong = outcome === "wrong" ? answer : null;
  board.set({ marks: { mistake: wrong ? [wrong.cell] : [] } });
  if (step) {
    const drawn = wrong ? withWrongAnswer(step, wrong, candidates[wrong.cell]) : step;
    drawStep(board, drawn);
    drawLegend(byId("legend"), drawn);
  } else {
    board.set({ area: where?.area ?? null });
    setShown(byId("legend"), false);
  }
  board.element.classList.toggle("explaining", Boolean(step));
  board.element.classList.toggle("looking", Boolean(where));
  showDots(round);
  byId("words").replaceChildren(...wordsOf(round));
  byId("panel").scrollTop = 0;
  markKeys(board);
  const onward = text(round.finished ? "finish" : "next");
  showControls(step ? onward : "");
}

/**
 * @param {Step} step
 * @param {{cell: number, digit: number}} answer
 * @param {number[]} notes The candidates of its cell, which the step may not show.
 * @returns {Step}
 */
function withWrongAnswer(step, { cell, digit }, notes) {
  if (!step.drawing) return step;
  const { candidates, marks, legend } = step.drawing;
  const drawing = {
    ...step.drawing,
    candidates: [...candidates, ...notes.map((note) => /** @type {Candidate} */ ([cell, note]))],
    marks: [...marks, { kind: "wrong", cell, digit }],
    legend: [{ kind: "wrong", text: text("yourAnswer") }, ...legend],
  };
  return { ...step, drawing };
}

/** @param {string} onward The label of the one button that replaces the keys, or "" for the keys. */
export function showControls(onward) {
  const next = byId("next");
  const isChanging = byId("keys").hidden !== Boolean(onward);
  next.textContent = onward;
  setShown(next, onward);
  setShown(byId("keys"), !onward);
  if (!isChanging) return;
  // Buttons that have just appeared ignore the second half of a double tap.
  byId("controls").classList.add("settling");
  setTimeout(() => byId("controls").classList.remove("settling"), DOUBLE_TAP_MS);
}

/** @param {string} message Empty clears the last one. */
export function showError(message) {
  // A new element is read out even when its words are the same as the last one's.
  byId("error").replaceChildren(...(message ? [element("span", {}, message)] : []));
  byId("panel").scrollTop = 0;
}

/** @param {Round} round */
function progressOf({ length, outcomes, drill }) {
  const right = outcomes.filter((outcome) => outcome === "right").length;
  return text("progress", { number: drill.number, length, right });
}

/** @param {Round} round */
function showDots(round) {
  byId("dots").setAttribute("aria-label", progressOf(round));
  all("#dots span").forEach((dot, index) => {
    const isCurrent = index + 1 === round.drill.number;
    dot.className = round.outcomes[index] ?? (isCurrent ? "current" : "");
  });
}

/** @param {Round} round */
function wordsOf(round) {
  const { own, asks_for: asksFor, where, outcome, verdict, step } = round.drill;
  if (step) {
    const [, why, move] = step.stages;
    const reason = element("p", {}, spaced(why.text), element("strong", {}, move.text));
    return [element("p", { className: `verdict ${outcome}` }, verdict), reason];
  }
  const words = [element("p", { className: "visually-hidden" }, progressOf(round))];
  if (where) words.push(element("p", { className: "where" }, where.text));
  else if (own) words.push(element("p", { className: "own" }, text("own")));
  else words.push(element("p", {}, text("summary")));
  return [...words, element("p", {}, text(asksFor))];
}
