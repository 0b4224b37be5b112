// The page's half of doing each form once. `core/once.py` is the other half.

// Sending again cancels the first request, and with it a reply that can be shown only once.
const RESEND_AFTER_MS = 2000;

/** @type {{ button: EventTarget | null, at: number } | null} */
let lastSent = null;
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// Empty until Back or Forward shows this page again. Its forms then count as new ones.
let showing = visit?.type === "back_forward" ? String(Math.random()) : "";

addEventListener("pageshow", (event) => {
  lastSent = null;
  if (event.persisted) showing = String(Math.random());
});

// What is sent after an edit is another form.
addEventListener("input", () => (lastSent = null));

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  const button = event.submitter ?? form;
  if (lastSent?.button === button && event.timeStamp - lastSent.at < RESEND_AFTER_MS) {
    event.preventDefault();
    return;
  }
  lastSent = { button, at: event.timeStamp };
});

addEventListener("formdata", (event) => {
  const fields = /** @type {FormDataEvent} */ (event).formData;
  if (showing && fields.has("csrfmiddlewaretoken")) fields.set("showing", showing);
});

// Only a board installs the service worker. From then on, every page keeps the device up to date.
if (navigator.serviceWorker?.controller) import("./offline/background.js").catch(() => undefined);
