// A setting applies at once and is sent until the server has it. Each choice carries its time on
// the server's clock, so one that arrives late never replaces a newer one.
import { all, byId, readJson, setShown } from "../lib/dom.js";
import { readStored, removeStored, tryStorage, writeStored } from "../lib/storage.js";
import { pageAgeMs, sleep } from "../lib/time.js";
import { device } from "./storage.js";

/** @import {Api} from "../lib/http.js" */
/** @import {Preferences} from "./types.js" */

const KEY = "sudoku:1:preferences";
const SAVED_KEY = "sudoku:1:just-saved";
const inputs = /** @type {HTMLInputElement[]} */ (
  all("#settings input, #menu input, #offer input")
);
/** @type {{now_ms: number, chosen_at_ms: Record<string, number>}} */
const server = readJson("preference-times");
const serverAheadMs = server.now_ms + pageAgeMs() - Date.now();

/** When each setting on show was chosen. */
const chosenAt = server.chosen_at_ms;
/**
 * Choices that the server does not have yet.
 * @type {Preferences}
 */
let unsent = {};
let sending = false;
/** Whether another device may have changed those on show. */
let isStale = Boolean(device.isCopy || device.api);

/** @type {Preferences} */
export const preferences = {};

/** Takes up the choices that other pages left on this device, unless newer ones are known. */
function takeStored(choices = readStored(KEY)) {
  const { chosen_at_ms: times, ...stored } = { ...choices };
  for (const [name, value] of Object.entries(stored)) {
    // Release 1.0.0 stored no times.
    const time = times?.[name] ?? 0;
    if (time < (chosenAt[name] ?? 0)) continue;
    chosenAt[name] = time;
    unsent[name] = /** @type {string | boolean} */ (value);
  }
}

const unsentBody = () => ({ ...unsent, chosen_at_ms: chosenAt });

function keepUnsent() {
  if (Object.keys(unsent).length) writeStored(KEY, unsentBody());
  else removeStored(KEY);
}

/** @param {Preferences} changes */
function apply(changes) {
  for (const input of inputs) {
    const { name, value } = input;
    const radio = input.type === "radio";
    if (name in changes) input.checked = changes[name] === (radio ? value : true);
    if (!radio || input.checked) preferences[name] = radio ? value : input.checked;
  }
  document.documentElement.dataset.theme = `${preferences.theme}`;
  Object.assign(byId("play").dataset, {
    expert: preferences.marks,
    keypad: preferences.keypad_side,
    digitSize: preferences.digit_size,
    noteSize: preferences.note_size,
  });
  setShown(byId("clock"), preferences.show_clock);
  for (const fill of all("[value=candidates], [data-action=candidates]")) {
    setShown(fill, !preferences.auto_candidates);
  }
  if (!("theme" in changes)) return;
  const { backgroundColor } = getComputedStyle(document.body);
  for (const meta of all("[name=theme-color]")) meta.setAttribute("content", backgroundColor);
}

/** @type {(api: Api, changed: () => void) => Promise<void>} */
async function send(api, changed) {
  if (sending) return;
  sending = true;
  while (isStale || Object.keys(unsent).length) {
    // Were the session over, saving would make a new guest, so read the attempt first.
    const signedIn = (await api("")).status === 200;
    const sent = unsent;
    const body = Object.keys(sent).length ? unsentBody() : undefined;
    const reply = signedIn ? await api("../../me/preferences", body) : null;
    if (reply?.status !== 200 && reply?.status !== 400) {
      await sleep(3000);
    } else if (sent === unsent) {
      // The next page may be on its way already, drawn before the server had these.
      if (body) {
        tryStorage(() => sessionStorage.setItem(SAVED_KEY, JSON.stringify([Date.now(), body])));
        unsent = {};
        keepUnsent();
      }
      isStale = false;
      // The reply holds any newer choice that was made elsewhere.
      if (reply.status === 200) apply(reply.body);
      device.keepSettings?.();
      changed();
    }
  }
  sending = false;
}

/** @type {(api: Api, changed: () => void) => void} */
export function watchSettings(api, changed) {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      const { name } = input;
      takeStored();
      unsent = { ...unsent, [name]: input.type === "radio" ? input.value : input.checked };
      chosenAt[name] = Math.max(Math.round(Date.now() + serverAheadMs), (chosenAt[name] ?? 0) + 1);
      keepUnsent();
      apply(unsent);
      changed();
      send(api, changed);
    });
  }
  document.addEventListener("visibilitychange", () => {
    isStale ||= !document.hidden;
    send(api, changed);
  });
  tryStorage(() => {
    const [savedAt, choices] = JSON.parse(sessionStorage[SAVED_KEY]);
    sessionStorage.removeItem(SAVED_KEY);
    if (savedAt >= Date.now() - performance.now()) takeStored(choices);
  });
  takeStored();
  keepUnsent();
  apply(unsent);
  send(api, changed);
}

/**
 * Shows the switch for relaxed play in this place, unless the player has met it before.
 * Leaving it off is stored as a choice too, so that no device offers it again.
 * @param {HTMLElement} place
 */
export function offerRelaxed(place) {
  const offer = byId("offer");
  const isNew = !("relaxed" in chosenAt || preferences.relaxed);
  setShown(offer, isNew);
  if (!isNew) return;
  place.after(offer);
  offer.querySelector("input")?.dispatchEvent(new Event("change"));
}
