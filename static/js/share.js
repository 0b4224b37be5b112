// Opens the result's ways to share, and offers the device's share sheet where there is one.

document.querySelector("#open-sharing")?.addEventListener("click", () => {
  /** @type {HTMLDialogElement} */ (document.querySelector("#sharing")).showModal();
});

for (const button of document.querySelectorAll("button[data-share]")) {
  if (!(button instanceof HTMLElement) || !("share" in navigator)) continue;
  const { share: url, line: text } = button.dataset;
  button.hidden = false;
  // Closing the sheet rejects too. Whatever the cause, the link is still there to copy.
  button.addEventListener("click", () => navigator.share({ text, url }).catch(() => {}));
}
