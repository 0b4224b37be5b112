// The result of a game that ended on the device, which it can show before the server has it.
import { Board } from "../board/board.js";
import { loadGeometry } from "../board/load-geometry.js";
import { byId } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import "./background.js";
import { fateOf } from "./rows.js";
import { currentShelf, endingOf, isOver } from "./shelf.js";
import { kindLabel, word } from "./words.js";

/** @import {Kept} from "./types.js" */

const id = location.pathname.split("/")[2];
/** @param {string} name */
const part = (name) => byId(`offline-${name}`);

function drawFate() {
  const kept = currentShelf().game(id);
  const isUndecided = kept && !kept.arrived_as && !kept.attempt.contest;
  const fate = isUndecided
    ? word(kept.attempt.ranked ? "willAsk" : "willArrive")
    : kept && fateOf(kept);
  part("fate").textContent = kept?.refusal ?? fate ?? "";
  part("full").hidden = !kept?.arrived_as;
  part("full").setAttribute("href", `/result/${kept?.arrived_as}/`);
  part("forget").hidden = !kept?.refusal;
}

/** @param {Kept} kept */
async function draw(kept) {
  const { attempt, board } = kept;
  const ending = endingOf(kept);
  const status = ending ? (ending.call === "finish" ? "solved" : "given_up") : attempt.status;
  part("title").textContent = word(status);
  part("kind").textContent = kindLabel(attempt);
  part("time").textContent = formatTime(ending?.finished_t ?? attempt.elapsed_ms);
  part("again").setAttribute("value", attempt.level);
  part("variant").setAttribute("value", attempt.variant);
  part("result").hidden = false;
  drawFate();
  addEventListener("shelfchange", drawFate);
  addEventListener("storage", drawFate);
  part("forget").addEventListener("click", () => {
    currentShelf().drop(id);
    location.replace("/");
  });
  const [givens, digits] = [attempt.puzzle, attempt.answer ?? ending?.board ?? board ?? ""].map(
    (all) => [...all].map(Number),
  );
  new Board(part("board"), await loadGeometry(attempt), { state: { givens, digits } });
}

const kept = currentShelf().game(id);
if (kept && (isOver(kept.attempt) || endingOf(kept))) draw(kept);
else if (kept?.stock) location.replace(`/play/${id}/`);
else part("missing").hidden = false;

// The server's own result has the time that counts, and the ranks.
if (kept && !kept.stock && endingOf(kept)) {
  const follow = () => endingOf(kept) || location.reload();
  for (const event of ["shelfchange", "storage"]) addEventListener(event, follow);
}
