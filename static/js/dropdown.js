// What a `<details class="dropdown">` needs to behave like a menu.
import { DOUBLE_TAP_MS } from "./lib/time.js";

let openedAt = -Infinity;

/** A `<details>` stays open by itself, even when Back shows its page again. */
function closeDropdown() {
  const open = document.querySelector(".dropdown[open]");
  if (open?.contains(document.activeElement)) open.querySelector("summary")?.focus();
  open?.removeAttribute("open");
}

// The second tap of a double tap would close what the first has opened.
addEventListener("click", (event) => {
  const summary = /** @type {Element} */ (event.target).closest(".dropdown > summary");
  if (!summary || !event.detail) return;
  const { left, right, top, bottom } = summary.getBoundingClientRect();
  const { clientX: x, clientY: y, timeStamp } = event;
  const isOnIt = left <= x && x <= right && top <= y && y <= bottom;
  if (!summary.matches("[open] > *")) openedAt = timeStamp;
  else if (isOnIt && timeStamp - openedAt < DOUBLE_TAP_MS) event.preventDefault();
});
addEventListener("keydown", ({ key }) => key === "Escape" && closeDropdown());
addEventListener("pagehide", closeDropdown);
