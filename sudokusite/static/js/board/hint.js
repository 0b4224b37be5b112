import { byId, text, write } from "./page.js";

/** @import {Hint, Marks} from "./types.js" */
/** @import {Play} from "./play.js" */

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
