// Lets a person see the password that they are typing, since a phone's keys are easy to miss.

for (const box of document.querySelectorAll("input[data-shows]")) {
  if (!(box instanceof HTMLInputElement)) continue;
  const field = /** @type {HTMLInputElement} */ (document.getElementById(box.dataset.shows ?? ""));
  const show = (/** @type {boolean} */ shown) => {
    box.checked = shown;
    field.type = shown ? "text" : "password";
  };
  box.closest("[hidden]")?.removeAttribute("hidden");
  box.addEventListener("change", () => show(box.checked));
  // A browser offers to save only a password field, and remembers what a text field held.
  field.form?.addEventListener("submit", () => show(false));
}
