// Help for a game whose answer is on the device, which needs no network and never warns.
// Only relaxed games and the offline shell fetch this.
import { text } from "../lib/text.js";
import { place } from "./moves.js";
import { fillLazyPanels } from "./lazy-panels.js";
import { preferences } from "./preferences.js";

/** @import {HintPanel} from "./hint-panel.js" */
/** @import {Play} from "./play.js" */
/** @import {Context} from "./types.js" */

/** A hint that takes longer than this gives way to a revealed cell. */
const PATIENCE_MS = 2500;
/** The server keeps no more times of help than this. */
const MAX_HELP_TIMES = 500;

/** @type {(play: Play, cell: number) => number} */
const answerAt = ({ attempt }, cell) => Number(attempt.answer?.[cell]);

/** @param {Context} context */
function check({ play, status }) {
  const wrong = play.wrongCells;
  for (const cell of wrong) play.mistakes.add(`${cell}:${play.history.position.digits[cell]}`);
  status.insist(text(wrong.length ? "mistakes" : "noMistakes", { count: wrong.length }));
}

/** @param {Context} context */
function goBack({ play, status }) {
  let count = 0;
  for (; play.history.past.length && play.wrongCells.length; count++) play.move({ undo: true });
  status.insist(text(count ? "wentBack" : "noMistakes", { count }));
}

/**
 * The selected cell if it lacks its digit, else a wrong one, else the blank with fewest candidates.
 * @param {Context} context
 */
function cellToReveal({ play, board }) {
  const { geometry, position } = play.history;
  const lacking = geometry.cells.filter((cell) => position.digits[cell] !== answerAt(play, cell));
  if (lacking.includes(board.state.selected)) return board.state.selected;
  /** @param {number} cell */
  const choices = (cell) =>
    position.digits[cell] ? -1 : geometry.candidatesOf(position.digits, cell).length;
  return lacking.sort((one, other) => choices(one) - choices(other))[0];
}

/** @param {Context} context */
function reveal(context) {
  const { play, board, status, actions } = context;
  const cell = cellToReveal(context);
  const digit = answerAt(play, cell);
  const move = place(play.history, cell, digit, Boolean(preferences.clear_notes));
  if (!move) return;
  board.select(cell);
  actions.make(move);
  const row = board.geometry.rowOf(cell) + 1;
  status.insist(text("revealed", { digit, row, column: board.geometry.columnOf(cell) + 1 }));
}

/**
 * Opens the server's explained hint, and says whether one came in time and still fits the board.
 * @param {Context} context
 * @param {() => Promise<HintPanel | undefined>} fetchPanel
 */
async function explain({ play, sync }, fetchPanel) {
  const moves = play.log.length;
  /** @type {Promise<[]>} */
  const tooLate = new Promise((wake) => setTimeout(() => wake([]), PATIENCE_MS));
  const [reply, panel] = await Promise.race([
    Promise.all([sync.ask("hint"), fetchPanel()]),
    tooLate,
  ]);
  if (reply?.status !== 200 || !panel) return false;
  // The player has moved on meanwhile, and wants neither an old hint nor a cell.
  if (play.active && play.log.length === moves) panel.open(reply.body.hint);
  return true;
}

/** @type {Record<string, (context: Context) => void>} */
const HELP = { check, goBack, reveal, hint: reveal };

/**
 * @param {string} name
 * @param {Context} context
 * @param {() => Promise<HintPanel | undefined>} fetchPanel
 */
export async function helpFromAnswer(name, context, fetchPanel) {
  const { play, sync, changed } = context;
  await fillLazyPanels();
  const reachable = play.attempt.source !== "offline" && navigator.onLine && !sync.error;
  if (name === "hint" && reachable && (await explain(context, fetchPanel))) return;
  if (!play.active) return;
  play.attempt.helped = true;
  play.attempt.help_ms = [...(play.attempt.help_ms ?? []), play.clock.now()].slice(
    0,
    MAX_HELP_TIMES,
  );
  // The server notes that help was used. Nothing here waits for its reply.
  if (reachable && name !== "hint") sync.ask("check");
  HELP[name](context);
  changed();
}
