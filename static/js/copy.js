// Copies a link with its line, also over plain HTTP, where there is no navigator.clipboard.

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string | null} line Goes before the link.
 * @returns {Promise<boolean>} Whether it worked. If not, the text stays selected.
 */
async function copy(field, line) {
  const link = field.defaultValue;
  fillAndSelect(field, line ? `${line} ${link}` : link);
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  } finally {
    fillAndSelect(field, link);
  }
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement, text: string) => void} */
function fillAndSelect(field, text) {
  field.value = text;
  field.select();
  field.setSelectionRange(0, text.length);
}

for (const box of document.querySelectorAll("[data-copy]")) {
  const field = /** @type {HTMLInputElement} */ (box.querySelector("input, textarea"));
  const button = /** @type {HTMLButtonElement} */ (box.querySelector("[data-done]"));
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copy(field, box.getAttribute("data-copy")))) return;
    button.textContent = button.dataset.done ?? label;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
