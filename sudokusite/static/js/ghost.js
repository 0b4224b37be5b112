// A race's bars. They follow the clock and the cells on show, so the board knows nothing of races.
import { formatTime } from "./board/clock.js";
import { all, byId, write } from "./board/page.js";

/** Each time at which the sender's count changed, with the count. @type {[number, number][]} */
const counts = JSON.parse(byId("ghost-counts").textContent ?? "");
const finishMs = Number(byId("ghost-count").dataset.finish);

/** @type {(who: string, filled: number, label?: string) => void} */
function showBar(who, filled, label = `${filled}`) {
  const bar = /** @type {HTMLProgressElement} */ (byId(`${who}-bar`));
  if (bar.value !== filled) bar.value = filled;
  write(byId(`${who}-count`), label);
}

function showGhost() {
  const parts = (byId("clock").textContent ?? "").split(":");
  const seconds = parts.reduce((sum, part) => sum * 60 + Number(part), 0);
  /** @param {number} ms */
  const passed = (ms) => Math.floor(ms / 1000) <= seconds;
  const [, filled] = counts.filter(([ms]) => passed(ms)).pop() ?? counts[0];
  showBar("ghost", filled, passed(finishMs) ? `✓ ${formatTime(finishMs)}` : undefined);
}

function showOwn() {
  showBar("own", all("[role=gridcell]:not(.given, .noted, :empty)").length);
}

new MutationObserver(showGhost).observe(byId("clock"), { childList: true });
new MutationObserver(showOwn).observe(byId("board"), { childList: true, subtree: true });
showGhost();
showOwn();
