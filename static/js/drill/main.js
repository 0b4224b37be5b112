// The drill page. The server judges and remembers, so any call is safe to make again.
import { Board } from "../board/board.js";
import { keyboardInput } from "../board/keyboard.js";
import { pointerInput } from "../board/pointer.js";
import { geometryOf } from "../board/variants.js";
import { byId, setShown } from "../lib/dom.js";
import { connect } from "../lib/http.js";
import { text } from "../lib/text.js";
import { sleep } from "../lib/time.js";
import { makeKeys, markKeys, setPosition, showControls, showError, showRound } from "./screen.js";

/** @import {Round} from "./screen.js" */

const { round: roundId, csrf = "" } = byId("drill").dataset;
const api = connect("/api/v1/", csrf);
const blankBoard = byId("board").cloneNode();
let board = makeBoard();

/** @type {Round | null} */
let round = null;
let isWaiting = false;
/** Settles once "Where to look" has had its reply. What the player does meanwhile waits for it. */
let looking = Promise.resolve();

/**
 * Each drill may have a shape of its own, and a board has one for life.
 * @param {import("../board/geometry.js").Geometry} [geometry] Classic by default.
 */
function makeBoard(geometry) {
  const element = /** @type {HTMLElement} */ (blankBoard.cloneNode());
  byId("board").replaceWith(element);
  const made = new Board(element, geometry, {
    inputs: [pointerInput, keyboardInput],
    keysFrom: document,
    onDigit: answer,
  });
  makeKeys(made, answer);
  made.listen(element, "focusin", () => markKeys(made));
  return made;
}

/**
 * Sends a call again for as long as the site is too busy for it.
 * @type {typeof api}
 */
async function inTurn(path, request) {
  const reply = await api(path, request);
  if (reply.body.code !== "busy") return reply;
  showError(text("busy"));
  await sleep(reply.retryMs);
  return inTurn(path, request);
}

/**
 * Makes one call at a time, and shows its reply.
 * @param {string} path
 * @returns {Promise<void>}
 */
async function call(path, request = {}) {
  if (isWaiting) return;
  isWaiting = true;
  setShown(byId("waiting"), true);
  const { status, body } = await inTurn(path, request);
  isWaiting = false;
  setShown(byId("waiting"), false);
  if (status === 409) {
    await advance();
    return showError(body.detail);
  }
  // Someone has logged in or out, or another tab has moved on. The page finds where things stand.
  if (status === 401 || status === 404) return location.reload();
  if (status !== 200) {
    showError(body.detail ?? text("offline"));
    if (!round) showControls(text("retry"));
    return;
  }
  // Once the round is over, this address shows its summary.
  if (!body.drill) return location.reload();
  show(/** @type {Round} */ (body));
}

/** @param {Round} latest */
function show(latest) {
  const isNewDrill = latest.drill.id !== round?.drill.id;
  round = latest;
  if (isNewDrill) {
    const geometry = round.drill.variant ? geometryOf(round.drill) : board.geometry;
    if (geometry !== board.geometry) {
      board.destroy();
      board = makeBoard(geometry);
    }
    setPosition(board, round.drill);
  }
  showError("");
  showRound(board, round);
  if (round.drill.outcome) byId("next").focus({ preventScroll: true });
  else if (isNewDrill) board.focus();
}

function advance() {
  return call(`drill-rounds/${roundId}/next`);
}

function askWhere() {
  if (!isWaiting) looking = call(`drills/${round?.drill.id}/where`);
}

/**
 * Answers or gives up the drill that is on the screen now.
 * @param {"answer" | "show"} action
 */
async function settle(action, request = {}) {
  const id = round?.drill.id;
  await looking;
  if (id === round?.drill.id) call(`drills/${id}/${action}`, request);
}

/** @param {number} digit */
function answer(digit) {
  if (!round || round.drill.outcome || !digit) return;
  const { candidates, asks_for: kind } = round.drill;
  const { selected: cell, selection, digits } = board.state;
  if (digits[cell] || selection.length > 1) showError(text("choose"));
  else if (!candidates[cell].includes(digit)) showError(text("slip", { digit }));
  else settle("answer", { kind, cell, digit });
}

byId("where").addEventListener("click", askWhere);
byId("show").addEventListener("click", () => settle("show"));
byId("next").addEventListener("click", advance);
// The focus moves on to "Next drill", where a key that is still held would skip the explanation.
byId("controls").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
advance();
