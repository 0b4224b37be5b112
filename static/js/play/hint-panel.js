// A hint on show, one stage at a time, in place of the keypad. Loaded on demand.
import { byId, setAttribute, setShown, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { hintMove } from "./moves.js";
import { preferences } from "./preferences.js";

/** @import {Step} from "../board/step.js" */
/** @import {Context, Hint, Marks} from "./types.js" */

/**
 * What draws on the board. The loader hands it in, since it alone can try a failed import again.
 * @typedef {typeof import("../board/step.js")} Painters
 */

const WHY = 1;
const MOVE = 2;
const NEXT_LABELS = ["showWhy", "showMove", "makeMove"];

export class HintPanel {
  /** @type {Hint | null} */
  hint = null;
  #stage = 0;
  /**
   * Which of the earlier steps that the hint rests on is on show, from 1; 0 for the hint itself.
   */
  #step = 0;
  #logLength = 0;
  /** @type {{step: Step, stage: number} | null} */
  #drawn = null;
  #context;
  #painters;

  /**
   * @param {Context} context
   * @param {Painters} painters
   */
  constructor(context, painters) {
    this.#context = context;
    this.#painters = painters;
    byId("hint-back").addEventListener("click", () => this.back());
    byId("hint-next").addEventListener("click", () => this.hint && this.forward());
    byId("hint-earlier").addEventListener("click", () => this.#goEarlier());
    byId("hint-rests-on").addEventListener("click", () => this.#show(this.#stage, 1));
  }

  /** @param {Hint} hint */
  open(hint) {
    this.hint = hint;
    this.#logLength = this.#context.play.log.length;
    this.#show(0, 0);
  }

  /** Goes to the next earlier step or stage, and at the last stage makes the move. */
  forward() {
    if (this.#step) return this.#show(this.#stage, (this.#step + 1) % (this.#steps.length + 1));
    if (this.#stage < NEXT_LABELS.length - 1) return this.#show(this.#stage + 1, 0);
    const { actions, play } = this.#context;
    const changes = this.hint?.changes ?? [];
    actions.make(hintMove(play.history, changes, Boolean(preferences.clear_notes)));
    actions.refocus();
  }

  /** Goes back from an earlier step to the hint, and from the hint to the keypad. */
  back() {
    if (this.#step) return this.#show(this.#stage, 0);
    this.hint = null;
    this.#context.actions.refocus();
  }

  /**
   * What the board shows for it.
   * @returns {Marks | null}
   */
  get marks() {
    const { hint } = this;
    if (!hint) return null;
    const { step, stage } = this.#onShow(hint);
    const candidates = stage ? step.candidates : [];
    return { ...this.#painters.shadingOf(step, stage), candidates };
  }

  render() {
    const { play } = this.#context;
    // A hint is about one board, so any move ends it.
    if (this.hint && (!play.active || play.log.length !== this.#logLength)) this.hint = null;
    const { hint } = this;
    setShown(byId("hint"), hint);
    setShown(byId("controls"), !hint);
    if (!hint) return this.#erase();
    const { step, stage } = this.#onShow(hint);
    this.#draw(step, stage);
    // The reason stays when the move joins it.
    setText(byId("hint-text"), step.stages[Math.min(stage, WHY)].text);
    setText(byId("hint-move"), stage === MOVE ? step.stages[MOVE].text : "");
    setShown(byId("hint-move"), stage === MOVE);
    // A single's reason says "this cell", which only the eye can find.
    const saysThisCell = stage === WHY && step.technique?.endsWith("_single");
    const [cell] = step.stages[WHY].cells;
    setText(byId("hint-cell"), saysThisCell ? this.#context.board.describe(cell) : "");
    setShown(byId("hint-earlier"), this.#step ? this.#step > 1 : stage > 0);
    if (this.#step) this.#renderStep();
    else this.#renderStage(hint);
  }

  /**
   * An earlier step has nothing to give away, so its reason and its move show together.
   * @param {Hint} hint
   * @returns {{step: Step, stage: number}}
   */
  #onShow(hint) {
    if (this.#step) return { step: this.#steps[this.#step - 1], stage: MOVE };
    return { step: hint, stage: this.#stage };
  }

  /**
   * @param {Step} step
   * @param {number} stage
   */
  #draw(step, stage) {
    if (this.#drawn?.step === step && this.#drawn.stage === stage) return;
    this.#drawn = { step, stage };
    this.#painters.drawStep(this.#context.board, step, { stage });
    this.#painters.drawLegend(byId("hint-legend"), step, { stage });
  }

  #erase() {
    if (this.#drawn) this.#painters.clearStep(this.#context.board);
    this.#drawn = null;
  }

  /** Goes to the earlier step or the stage before this one. */
  #goEarlier() {
    if (this.#step) this.#show(this.#stage, this.#step - 1);
    else this.#show(Math.max(0, this.#stage - 1), 0);
    if (!byId("hint-earlier").hidden) byId("hint-earlier").focus();
  }

  get #steps() {
    return this.hint?.rests_on ?? [];
  }

  /**
   * @param {number} stage
   * @param {number} step
   */
  #show(stage, step) {
    this.#stage = stage;
    this.#step = step;
    this.#context.changed();
    byId("hint-words").scrollTop = 0;
    byId(byId("hint-next").hidden ? "hint-back" : "hint-next").focus();
  }

  /** @param {Hint} hint */
  #renderStage({ title, learn_url }) {
    const stage = this.#stage;
    const count = this.#steps.length;
    // The first stage only says where to look, so it does not name the technique.
    renderHeading(stage ? title : text("whereToLook"), stage ? learn_url : null);
    const restsOn = text(count > 1 ? "restsOnMany" : "restsOnOne", { count });
    renderButton("hint-rests-on", count ? restsOn : "");
    renderButton("hint-back", text("close"));
    renderButton("hint-next", text(NEXT_LABELS[stage]));
  }

  #renderStep() {
    const number = this.#step;
    const count = this.#steps.length;
    const { title, learn_url } = this.#steps[number - 1];
    renderHeading(text("earlierStep", { number, count, title }), learn_url);
    renderButton("hint-rests-on", "");
    renderButton("hint-back", text("backToHint"));
    renderButton("hint-next", number < count ? text("nextStep") : "", `${number}`);
  }
}

/**
 * @param {string} title
 * @param {string | null} lessonUrl
 */
function renderHeading(title, lessonUrl) {
  setText(byId("hint-title"), title);
  setShown(byId("hint-learn"), lessonUrl);
  byId("hint-learn").setAttribute("href", lessonUrl ?? "");
}

/**
 * A button without a label is hidden. Its value tells second-tap.js when it changes its meaning.
 * @param {string} id
 * @param {string} label
 */
function renderButton(id, label, value = label) {
  setText(byId(id), label);
  setShown(byId(id), label);
  setAttribute(byId(id), "value", value);
}
