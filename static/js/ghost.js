// A race's two bars. They follow the game, so that the play page knows nothing of races.
import { formatTime } from "./play/clock.js";
import { followGame } from "./play/main.js";
import { byId, write } from "./play/page.js";

/**
 * Each time at which the sender's count of filled cells changed, with the count.
 * @type {[number, number][]}
 */
const counts = JSON.parse(byId("ghost-counts").textContent ?? "");
const finishMs = Number(byId("ghost-count").dataset.finish);

/**
 * @param {"own" | "ghost"} who
 * @param {number} filled
 */
function showBar(who, filled, label = `${filled}`) {
  const bar = /** @type {HTMLProgressElement} */ (byId(`${who}-bar`));
  if (bar.value !== filled) bar.value = filled;
  write(byId(`${who}-count`), label);
}

followGame(({ clock, history }) => {
  const now = clock.now();
  const [, ghostFilled] = counts.filter(([ms]) => ms <= now).pop() ?? counts[0];
  showBar("ghost", ghostFilled, finishMs <= now ? `✓ ${formatTime(finishMs)}` : undefined);

  const { start, position } = history;
  const entered = position.digits.filter((digit, cell) => digit && !start.digits[cell]);
  showBar("own", entered.length);
});
