import { all, byId } from "./page.js";
import { guarded } from "./storage.js";

/** @import {Api, Preferences} from "./types.js" */

const KEY = "sudoku:1:preferences";
const inputs = /** @type {HTMLInputElement[]} */ (all("#settings input"));
/** Changes that the server does not have yet. @type {Preferences} */
let unsent = { ...guarded(() => JSON.parse(localStorage[KEY])) };
let sending = false;

/** @type {Preferences} */
export const preferences = {};

function apply() {
  for (const input of inputs) {
    const { name, value } = input;
    const radio = input.type === "radio";
    if (name in unsent) input.checked = unsent[name] === (radio ? value : true);
    if (!radio || input.checked) preferences[name] = radio ? value : input.checked;
  }
  document.documentElement.dataset.theme = `${preferences.theme}`;
  byId("play").dataset.keypad = `${preferences.keypad_side}`;
  byId("clock").hidden = !preferences.show_clock;
}

/** @param {Api} api */
async function send(api) {
  if (sending) return;
  sending = true;
  while (Object.keys(unsent).length) {
    const sent = unsent;
    // Were the session over, saving would make a new guest, so read the attempt first.
    const known = (await api("")).status === 200;
    const status = known && (await api("../../me/preferences", sent)).status;
    if (status !== 200 && status !== 400) await new Promise((wake) => setTimeout(wake, 3000));
    else if (sent === unsent) {
      unsent = {};
      guarded(() => localStorage.removeItem(KEY));
    }
  }
  sending = false;
}

/** @type {(api: Api, changed: () => void) => void} */
export function watchSettings(api, changed) {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      unsent = { ...unsent, [input.name]: input.type === "radio" ? input.value : input.checked };
      guarded(() => localStorage.setItem(KEY, JSON.stringify(unsent)));
      apply();
      const { backgroundColor } = getComputedStyle(document.body);
      for (const meta of all("[name=theme-color]")) meta.setAttribute("content", backgroundColor);
      changed();
      send(api);
    });
  }
  apply();
  send(api);
}
