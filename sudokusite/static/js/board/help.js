import { ask, byId, text, write } from "./page.js";

/** @import {Play} from "./play.js" */
/** @import {Sync} from "./sync.js" */
/** @import {Hint, Marks, Move} from "./types.js" */

/** A hint on show, one stage at a time, in place of the keypad. */
export class HintPanel {
  /** @type {Hint | null} */
  hint = null;
  stage = 0;
  #logLength = 0;

  /** @param {Hint | null} hint @param {Play} play */
  show(hint, play) {
    this.hint = hint;
    this.#logLength = play.log.length;
    this.stage = 0;
  }

  get atLastStage() {
    return this.stage === 2;
  }

  /** What the board shows for it. @returns {Marks | null} */
  get marks() {
    const { hint, stage } = this;
    if (!hint) return null;
    return { ...hint.stages[stage], candidates: stage ? hint.candidates : [] };
  }

  /** @param {Play} play */
  render(play) {
    // A hint is about one board, so any move ends it.
    if (this.hint && (!play.active || play.log.length !== this.#logLength)) this.hint = null;
    const { hint, stage } = this;
    byId("hint").hidden = !hint;
    byId("controls").hidden = Boolean(hint);
    if (!hint) return;
    // The first stage only says where to look, so it does not name the technique.
    write(byId("hint-title"), stage ? hint.title : text("whereToLook"));
    write(byId("hint-text"), hint.stages[stage].text);
    write(byId("hint-next"), text(["showWhy", "showMove", "makeMove"][stage]));
    const learn = /** @type {HTMLAnchorElement} */ (byId("hint-learn"));
    learn.hidden = !stage || !hint.learn_url;
    learn.href = hint.learn_url ?? "";
  }
}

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

  return {
    closeHint() {
      panel.show(null, play);
      refocus();
    },
    async check() {
      const body = await request("check");
      if (!body) return;
      for (const cell of body.wrong) play.mistakes.add(`${cell}:${body.board[cell]}`);
      notify(text(body.wrong.length ? "mistakes" : "noMistakes", { count: body.wrong.length }));
      changed();
    },
    async goBack() {
      const body = await request("check");
      if (!body) return;
      for (let undo = 0; undo < body.undos; undo++) play.move({ undo: true });
      notify(text(body.undos ? "wentBack" : "noMistakes", { count: body.undos }));
      changed();
    },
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
