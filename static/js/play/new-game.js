// Leaves for a new game once the server has all of this one, so that any device can resume it.
import { byId, element } from "../lib/dom.js";
import { text } from "../lib/text.js";

/** @import {Status} from "./status.js" */
/** @import {Sync} from "./sync.js" */

let saving = false;

/**
 * @param {string} level
 * @param {Sync} sync
 * @param {Status} status
 */
export async function startNewGame(level, sync, status) {
  if (saving) return;
  saving = true;
  status.insist(text("dealing"));
  const isSaved = await sync.catchUp();
  saving = false;
  // Offline, the worker leads the form to a game from the stock, and this one stays on the device.
  const hasStock = sync.error === "offline" && navigator.serviceWorker?.controller;
  // The status line offers to log in, if that is what failed.
  if (!isSaved && !hasStock)
    return status.insist(
      sync.error === "offline" ? (sync.limit?.detail ?? text("gameNeedsNetwork")) : "",
    );
  const form = /** @type {HTMLFormElement} */ (byId("new-game"));
  form.level.value = level;
  // A game that is left without a move is dropped.
  const { id, source, moves } = sync.play.attempt;
  if (source === "offline" && !moves.length) (await import("../offline/stock.js")).putBack(id);
  if (source !== "offline" && isSaved && !form.leaving) {
    const field = { type: "hidden", name: "leaving", value: id };
    form.append(element("input", field));
  }
  // Back then leads home, and not to a game that is gone.
  if (!moves.length && isSaved) history.replaceState(null, "", "/");
  // If a later tap sends the form again, the server leads it to the same game.
  form.submit();
}
