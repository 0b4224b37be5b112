import { ask, byId, text } from "./page.js";

/** @import {HintPanel} from "./hint.js" */
/** @import {Play} from "./play.js" */
/** @import {Sync} from "./sync.js" */
/** @import {Move} from "./types.js" */

/**
 * The actions that ask the server about the answer, and so unrank the game.
 * @param {Play} play @param {Sync} sync @param {HintPanel} panel
 * @param {{make: (move: Move) => void, refocus: () => void}} actions
 * @param {() => void} changed @param {(message: string) => void} notify
 * @returns {Record<string, () => unknown>}
 */
export function makeHelp(play, sync, panel, { make, refocus }, changed, notify) {
  /** Resolves to the server's reply, if it is about the board on show. @param {string} call */
  async function request(call) {
    if (!play.active || (play.ranked && !(await ask("confirm-help")))) return null;
    const reply = await sync.ask(call);
    if (reply?.status !== 200) notify(reply?.body.detail ?? text("helpNeedsNetwork"));
    return reply?.status === 200 && !play.queue.length ? reply.body : null;
  }

  function closeHint() {
    if (!panel.hint) return;
    panel.show(null, play);
    refocus();
  }

  return {
    closeHint,
    async hint() {
      if (panel.hint) {
        if (panel.atLastStage) make({ changes: panel.hint.changes });
        else panel.stage++;
        return panel.hint ? changed() : refocus();
      }
      const body = await request("hint");
      if (!body) return;
      panel.show(body.hint, play);
      changed();
      byId("hint-next").focus();
    },
  };
}
