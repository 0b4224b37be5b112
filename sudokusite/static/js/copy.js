// Copies a link, also over plain HTTP, where there is no navigator.clipboard.

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} Whether it worked. If not, the text stays selected.
 */
async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

for (const box of document.querySelectorAll("[data-copy]")) {
  const field = /** @type {HTMLInputElement} */ (box.querySelector("input, textarea"));
  const button = /** @type {HTMLButtonElement} */ (box.querySelector("[data-done]"));
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copy(field))) return;
    button.textContent = button.dataset.done ?? label;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
