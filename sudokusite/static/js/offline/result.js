// The result of a game from the stock, which the device can show before the server has it.
import { Board } from "../board/board.js";
import { CLASSIC } from "../board/geometry.js";
import { formatTime } from "../play/clock.js";
import "./background.js";
import { geometryFor } from "./sending.js";
import { currentShelf, isOver } from "./shelf.js";
import { kindLabel, word } from "./words.js";

/** @import {Kept} from "./types.js" */

const id = location.pathname.split("/")[2];
/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`offline-${name}`));

function drawFate() {
  const kept = currentShelf().game(id);
  part("fate").textContent = kept?.refusal ?? word(kept?.arrived_as ? "arrived" : "willArrive");
  part("full").hidden = !kept?.arrived_as;
  part("full").setAttribute("href", `/result/${kept?.arrived_as}/`);
  part("forget").hidden = !kept?.refusal;
}

/** @param {Kept} kept */
async function draw({ attempt }) {
  part("title").textContent = word(attempt.status);
  part("kind").textContent = kindLabel(attempt);
  part("time").textContent = formatTime(attempt.elapsed_ms);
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
  const [givens, digits] = [attempt.puzzle, attempt.answer ?? ""].map((all) =>
    [...all].map(Number),
  );
  const geometry = (await geometryFor(attempt)) ?? CLASSIC;
  new Board(part("board"), geometry, { state: { givens, digits } });
}

const kept = currentShelf().game(id);
if (kept && isOver(kept.attempt)) draw(kept);
else if (kept?.stock) location.replace(`/play/${id}/`);
else part("missing").hidden = false;
