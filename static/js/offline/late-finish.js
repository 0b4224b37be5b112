// Asks which time to keep for a ranked finish that arrived late. Any page can, the board too.
import { element } from "../lib/dom.js";
import { DOUBLE_TAP_MS, formatTime } from "../lib/time.js";
import { fetchWords, word } from "./words.js";

/**
 * Gives "keep" or "pause", "" if it was dismissed, or nothing if its words could not be fetched.
 * @param {import("../play/types.js").LateTimes} times
 */
export async function askWhichTime({ own, ranked }) {
  if (!(await fetchWords())) return undefined;
  const times = { own: formatTime(own), ranked: formatTime(ranked) };
  const form = element(
    "form",
    { method: "dialog", className: "stack" },
    element("h2", { id: "late-title" }, word("lateTitle")),
    element("p", { id: "late-cause" }, word("lateCause", times)),
    element("button", { className: "button primary", value: "keep" }, word("keepRanked", times)),
    element("button", { className: "button", value: "pause" }, word("keepOwn", times)),
  );
  const dialog = element("dialog", {}, form);
  dialog.setAttribute("aria-labelledby", "late-title");
  dialog.setAttribute("aria-describedby", "late-cause");
  document.body.append(dialog);
  dialog.showModal();
  let choice = "";
  // It stays for a moment, so that a second tap cannot press what lies beneath.
  form.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    choice ||= event.target.value;
    setTimeout(() => dialog.close(), DOUBLE_TAP_MS);
  });
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  return choice;
}
