// Leaves for a new game once the server has all of this one, so that any device can resume it.
// This is fetched when a new game is first asked for.
import { byId, text } from "./page.js";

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
  // The status line offers to log in, if that is the trouble.
  if (!isSaved) return status.insist(sync.trouble === "offline" ? text("gameNeedsNetwork") : "");
  const form = /** @type {HTMLFormElement} */ (byId("new-game"));
  form.level.value = level;
  // If a later tap sends the form again, the server leads it to the same game.
  form.submit();
}
