// Offers the device's share sheet, where there is one.

for (const button of document.querySelectorAll("button[data-share]")) {
  if (!(button instanceof HTMLElement) || !("share" in navigator)) continue;
  const { share: url, line: text } = button.dataset;
  button.hidden = false;
  // Closing the sheet rejects too. Whatever the cause, the link is still there to copy.
  button.addEventListener("click", () => navigator.share({ text, url }).catch(() => {}));
}
