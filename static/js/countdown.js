// Counts down to the next dailies, and shows them when they come.
import { formatTime } from "./lib/time.js";

const timer = /** @type {HTMLElement} */ (document.querySelector("[data-countdown]"));
const due = Date.now() + Number(timer.dataset.countdown);
const ticking = setInterval(() => {
  const left = due - Date.now();
  timer.textContent = formatTime(Math.max(0, left));
  if (left > 0) return;
  clearInterval(ticking);
  location.reload();
}, 1000);
