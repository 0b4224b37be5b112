// The result of a game that ended on the device, which it can show before the server has it.
import { Board } from "../board/board.js";
import { loadGeometry } from "../board/load-geometry.js";
import { byId } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";
import "./background.js";
import { fateOf } from "./rows.js";
import { currentStore, endingOf, isOver } from "./store.js";
import { kindLabel, word } from "./words.js";

/** @import {StoredGame} from "./types.js" */

const id = location.pathname.split("/")[2];
/** @param {string} name */
const part = (name) => byId(`offline-${name}`);

function drawFate() {
  const stored = currentStore().game(id);
  const isUndecided = stored && !stored.arrived_as && !stored.attempt.contest;
  const fate = isUndecided
    ? word(stored.attempt.ranked && !stored.attempt.pupil ? "willAsk" : "willArrive")
    : stored && fateOf(stored);
  part("fate").textContent = stored?.refusal ?? fate ?? "";
  part("full").hidden = !stored?.arrived_as;
  part("full").setAttribute("href", `/result/${stored?.arrived_as}/`);
  part("forget").hidden = !stored?.refusal;
}

/** @param {StoredGame} stored */
async function draw(stored) {
  const { attempt, board } = stored;
  const ending = endingOf(stored);
  const status = ending ? (ending.call === "finish" ? "solved" : "given_up") : attempt.status;
  part("title").textContent = word(status);
  part("kind").textContent = kindLabel(attempt);
  part("time").textContent = formatTime(ending?.finished_t ?? attempt.elapsed_ms);
  part("again").setAttribute("value", attempt.level);
  part("variant").setAttribute("value", attempt.variant);
  part("result").hidden = false;
  drawFate();
  addEventListener("storechange", drawFate);
  addEventListener("storage", drawFate);
  part("forget").addEventListener("click", () => {
    currentStore().drop(id);
    location.replace("/");
  });
  const [givens, digits] = [attempt.puzzle, attempt.answer ?? ending?.board ?? board ?? ""].map(
    (all) => [...all].map(Number),
  );
  new Board(part("board"), await loadGeometry(attempt), { state: { givens, digits } });
}

const stored = currentStore().game(id);
if (stored && (isOver(stored.attempt) || endingOf(stored))) draw(stored);
else if (stored?.stock) location.replace(`/play/${id}/`);
else part("missing").hidden = false;

// The server's own result has the time that counts, and the ranks.
if (stored && !stored.stock && endingOf(stored)) {
  const follow = () => endingOf(stored) || location.reload();
  for (const event of ["storechange", "storage"]) addEventListener(event, follow);
}
