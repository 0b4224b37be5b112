// Shows a stop: its position and step on the board, and its explanation under it.
import { Board } from "../board/board.js";
import { showLabels } from "../board/labels.js";
import { clearStep, drawLegend, drawStep, spaced } from "../board/step.js";
import { byId, element, setShown, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";

/** @import {Geometry} from "../board/geometry.js" */
/** @import {Step} from "../board/step.js" */
/** @import {Stop} from "./types.js" */

export class Viewer {
  /** The puzzle without notes or marks, for the parts that a stop leaves out. */
  #start;

  /**
   * @param {import("../play/types.js").Position} start
   * @param {Geometry} geometry
   */
  constructor(start, geometry) {
    this.#start = start;
    const highlights = { peers: false, digits: false, notes: false, clashes: false };
    this.board = new Board(byId("board"), geometry, {
      state: { givens: start.digits, highlights },
    });
    this.board.element.setAttribute("aria-readonly", "true");
    showLabels(this.board, true);
  }

  /** @param {Stop} stop */
  show(stop) {
    this.#draw(stop, stop.step);
    this.#offerEarlierSteps(stop);
    setText(byId("when"), stop.when);
    this.showError("");
  }

  /**
   * Says why the steps did not come, and offers to try again.
   * @param {string} message Empty once there is no error.
   */
  showError(message) {
    // The focus must not be lost with the button that has it.
    if (!message && document.activeElement === byId("retry")) byId("walk").focus();
    setShown(byId("error"), message);
    setText(byId("error-text"), message);
  }

  /**
   * @param {Stop} stop
   * @param {Step | undefined} step The stop's own, or one that it rests on.
   */
  #draw(stop, step) {
    clearStep(this.board);
    this.board.set({ ...this.#start, ...stop.position, marks: stop.marks ?? {} });
    if (step) drawStep(this.board, step);
    drawLegend(byId("legend"), step);

    const title = step?.title ?? stop.title;
    const link = step?.learn_url && { href: step.learn_url, textContent: title };
    byId("title").replaceChildren(link ? element("a", link) : title);
    setText(byId("reason"), step ? step.stages[1].text : (stop.reason ?? ""));
    setText(byId("conclusion"), step ? spaced(step.stages[2].text) : "");
    byId("explanation").scrollTop = 0;
  }

  /**
   * A step that rests on others gets a button for each of them, and one for itself.
   * @param {Stop} stop
   */
  #offerEarlierSteps(stop) {
    const steps = stop.step?.rests_on?.length ? [...stop.step.rests_on, stop.step] : [];
    const buttons = steps.map((step, index) => {
      const button = element("button", {}, `${index + 1}. ${step.title}`);
      button.setAttribute("aria-pressed", `${step === stop.step}`);
      button.addEventListener("click", () => {
        for (const each of buttons) each.setAttribute("aria-pressed", `${each === button}`);
        this.#draw(stop, step);
      });
      return button;
    });
    byId("earlier").replaceChildren(text("restsOn"), ...buttons);
    setShown(byId("earlier"), steps.length > 0);
  }
}
