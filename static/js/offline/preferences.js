// The settings that shells show, and the choices that wait for the server.
import { connect } from "../lib/http.js";
import { readStored, removeStored, writeStored } from "../lib/storage.js";
import { UNSENT_SETTINGS_KEY } from "./store.js";

/** @import {Preferences} from "../play/types.js" */
/** @import {OfflineStore} from "./store.js" */
/** @import {Settings} from "./types.js" */

/** @type {(store: OfflineStore) => Settings} */
export function knownSettings(store) {
  const known = { values: {}, chosen_at_ms: {}, ahead_ms: 0, ...store.get("settings") };
  const unsent = { ...readStored(UNSENT_SETTINGS_KEY) };
  delete unsent.chosen_at_ms;
  return { ...known, values: { ...known.values, ...unsent } };
}

/** @type {(store: OfflineStore, changes: Partial<Settings>) => boolean} */
export function noteSettings(store, changes) {
  const known = knownSettings(store);
  const values = { ...known.values, ...changes.values };
  return store.set("settings", { ...known, ...changes, values });
}

/** @type {(inputs: Iterable<HTMLInputElement>, values: Preferences) => void} */
export function fillInputs(inputs, values) {
  for (const input of inputs) {
    const { name, type, value } = input;
    if (name in values) input.checked = values[name] === (type === "radio" ? value : true);
  }
}

/**
 * Queues a choice in the form that the board does, and says whether it could be kept.
 * @type {(store: OfflineStore, name: string, value: string | boolean) => boolean}
 */
export function choose(store, name, value) {
  const unsent = { ...readStored(UNSENT_SETTINGS_KEY), [name]: value };
  const time = Math.round(Date.now() + knownSettings(store).ahead_ms);
  unsent.chosen_at_ms = { ...unsent.chosen_at_ms, [name]: time };
  return writeStored(UNSENT_SETTINGS_KEY, unsent) && noteSettings(store, {});
}

/**
 * Says whether nothing is left to send.
 * @param {OfflineStore} store
 */
export async function sendSettings(store) {
  const unsent = readStored(UNSENT_SETTINGS_KEY);
  if (!unsent) return true;
  // Release 1.0.0 stored no times, and its choices give way to any that has one.
  const names = Object.keys(unsent).filter((name) => name !== "chosen_at_ms");
  const times = Object.fromEntries(names.map((name) => [name, unsent.chosen_at_ms?.[name] ?? 0]));
  const api = connect("/api/v1/");
  const { status, body } = await api("me/preferences", { ...unsent, chosen_at_ms: times });
  if (status !== 200 && status !== 400) return false;
  if (JSON.stringify(readStored(UNSENT_SETTINGS_KEY)) !== JSON.stringify(unsent)) return false;
  removeStored(UNSENT_SETTINGS_KEY);
  if (status === 200) noteSettings(store, { values: body });
  return true;
}
