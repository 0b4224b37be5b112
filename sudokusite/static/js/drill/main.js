// The drill page. The server judges and remembers, so any call is safe to make again.
import { Board } from "../board/board.js";
import { CLASSIC } from "../board/geometry.js";
import { keyboardInput } from "../board/keyboard.js";
import { pointerInput } from "../board/pointer.js";
import { byId, text } from "../play/page.js";
import { connect } from "../play/sync.js";
import { makeKeys, markKeys, setPosition, showControls, showRound, showTrouble } from "./screen.js";

/** @import {Round} from "./screen.js" */

const { round: roundId, csrf = "" } = byId("drill").dataset;
const api = connect("/api/v1/", csrf);
const board = new Board(byId("board"), CLASSIC, {
  inputs: [pointerInput, keyboardInput],
  keysFrom: document,
  onDigit: answer,
});

/** @type {Round | null} */
let round = null;
let isWaiting = false;

/**
 * Makes one call at a time, and shows its reply.
 * @param {string} path
 * @returns {Promise<void>}
 */
async function call(path, request = {}) {
  if (isWaiting) return;
  isWaiting = true;
  const { status, body } = await api(path, request);
  isWaiting = false;
  if (status === 409) {
    await advance();
    return showTrouble(body.detail);
  }
  // Someone has logged in or out, or another tab has moved on. The page finds where things stand.
  if (status === 401 || status === 404) return location.reload();
  if (status !== 200) {
    showTrouble(body.detail ?? text("offline"));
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
  if (isNewDrill) setPosition(board, round.drill);
  showTrouble("");
  showRound(board, round);
  if (round.drill.outcome) byId("next").focus({ preventScroll: true });
  else if (isNewDrill) board.focus();
}

function advance() {
  return call(`drill-rounds/${roundId}/next`);
}

/** @param {number} digit */
function answer(digit) {
  if (!round || round.drill.outcome || !digit) return;
  const { id, candidates, asks_for: kind } = round.drill;
  const { selected: cell, selection, digits } = board.state;
  if (digits[cell] || selection.length > 1) showTrouble(text("choose"));
  else if (!candidates[cell].includes(digit)) showTrouble(text("slip", { digit }));
  else call(`drills/${id}/answer`, { kind, cell, digit });
}

makeKeys(board, answer);
board.element.addEventListener("focusin", () => markKeys(board));
byId("where").addEventListener("click", () => call(`drills/${round?.drill.id}/where`));
byId("show").addEventListener("click", () => call(`drills/${round?.drill.id}/show`));
byId("next").addEventListener("click", advance);
advance();
