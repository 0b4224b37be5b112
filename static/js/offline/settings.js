// Settings with no network. A choice applies to this device at once, and reaches the server later.
import "./background.js";
import { choose, fillInputs, knownSettings } from "./preferences.js";
import { currentStore } from "./store.js";
import { showNotice, word } from "./words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("offline-settings"));
let allKept = true;

fillInputs(form.querySelectorAll("input"), knownSettings(currentStore()).values);

form.addEventListener("change", (event) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "theme") document.documentElement.dataset.theme = value;
  allKept = choose(currentStore(), name, type === "radio" ? value : checked) && allKept;
  if (!allKept) showNotice(word("noRoom"));
  dispatchEvent(new Event("syncrequest"));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  showNotice(word(allKept ? "settingsKept" : "noRoom"));
  scrollTo(0, 0);
});
