// A race's two bars. They follow the game, so that the play page knows nothing of races.
import { byId, readJson, setText } from "./lib/dom.js";
import { formatTime } from "./lib/time.js";
import { followGame } from "./play/main.js";

/**
 * Each time at which the sender's count of filled cells changed, with the count.
 * @type {[number, number][]}
 */
const counts = readJson("ghost-counts");
const finishMs = Number(byId("ghost-count").dataset.finish);

/**
 * @param {"own" | "ghost"} who
 * @param {number} filled
 */
function showBar(who, filled, label = `${filled}`) {
  const bar = /** @type {HTMLProgressElement} */ (byId(`${who}-bar`));
  if (bar.value !== filled) bar.value = filled;
  setText(byId(`${who}-count`), label);
}

followGame(({ clock, filledCount }) => {
  const now = clock.now();
  const [, ghostFilled] = counts.filter(([ms]) => ms <= now).pop() ?? counts[0];
  showBar("ghost", ghostFilled, finishMs <= now ? `✓ ${formatTime(finishMs)}` : undefined);
  showBar("own", filledCount);
});
