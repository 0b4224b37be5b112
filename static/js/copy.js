// The button beside a link copies it, after the line that `data-copy` holds.
import { copyText } from "./lib/clipboard.js";

for (const box of document.querySelectorAll("[data-copy]")) {
  const field = /** @type {HTMLInputElement} */ (box.querySelector("input, textarea"));
  const button = /** @type {HTMLButtonElement} */ (box.querySelector("[data-done]"));
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const copied = await copyText(`${box.getAttribute("data-copy")} ${field.value}`.trim());
    // If that failed, the link is ready to be copied by hand.
    field.select();
    if (!copied) return;
    button.textContent = button.dataset.done ?? label;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
