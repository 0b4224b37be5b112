// Sends a form again that got no turn at the gate for heavy work.

const form = document.getElementById("again");
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// Whoever comes here by Back has had what they asked for.
if (form && visit?.type !== "back_forward") {
  const waitMs = 1000 * Number(form.dataset.seconds);
  // From the prototype, since a hidden field may be named like a form's method.
  setTimeout(() => HTMLFormElement.prototype.submit.call(form), waitMs);
}
