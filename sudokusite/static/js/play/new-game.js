// Leaves for a new game once the server has all of this one, so that any device can resume it.
import { all, byId, text } from "./page.js";

/** @import {Status} from "./status.js" */
/** @import {Sync} from "./sync.js" */

/**
 * @param {Sync} sync
 * @param {Status} status
 */
export function offerNewGames(sync, status) {
  const form = /** @type {HTMLFormElement} */ (byId("new-game"));
  let saving = false;

  /** @param {string | undefined} level */
  async function start(level) {
    if (saving) return;
    saving = true;
    status.insist(text("dealing"));
    const isSaved = await sync.catchUp();
    saving = false;
    // The status line offers to log in, if that is the trouble.
    if (!isSaved) return status.insist(sync.trouble === "offline" ? text("gameNeedsNetwork") : "");
    form.level.value = level;
    // If a later tap sends the form again, the server leads it to the same game.
    form.submit();
  }

  for (const button of all("[data-level]")) {
    button.addEventListener("click", () => start(button.dataset.level));
  }
}
