// Long admin work goes on by short POSTs: each page of progress asks for the next step.

// Long enough to draw the bar, and for other writers to get their turn at the database.
const REST_MS = 150;

const form = document.querySelector("form[data-advance]");
if (form instanceof HTMLFormElement) {
  form.classList.add("running");
  // Asking from the prototype, since a hidden field may be named like a form's method.
  setTimeout(() => HTMLFormElement.prototype.requestSubmit.call(form), REST_MS);
  // The Back button shows the page as it was left, with no request under way.
  addEventListener("pageshow", (event) => form.classList.toggle("running", !event.persisted));
}
