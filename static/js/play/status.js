import { byId, setAttribute, setShown, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { dueDate } from "./clock.js";
import { device } from "./storage.js";

/** @import {Play} from "./play.js" */
/** @import {Sync} from "./sync.js" */

/** The line under the board. It shows the most pressing thing. */
export class Status {
  #notice = "";
  /**
   * The board that the notice is about.
   * @type {unknown}
   */
  #position;
  #insisting = false;
  #waiting = false;
  /** What to say once the sync error is over. */
  #relief = "";
  #timer = 0;

  /**
   * @param {Play} play
   * @param {Sync} sync
   */
  constructor(play, sync) {
    this.play = play;
    this.sync = sync;
    this.openedT = play.lastT;
  }

  /**
   * Shows a message for a few seconds.
   * @param {string} message
   */
  notify(message, insisting = false) {
    this.#insisting = insisting;
    this.#notice = message;
    this.#position = message && this.play.history.position;
    clearTimeout(this.#timer);
    if (message) this.#timer = window.setTimeout(() => this.notify(""), 4000);
    this.render();
  }

  /**
   * Shows the answer to a request, such as for help, even over news of the network.
   * @param {string} message
   */
  insist(message) {
    this.notify(message, true);
  }

  /**
   * Ends a message early, if it is on show.
   * @param {string} message
   */
  withdraw(message) {
    if (this.#notice === message) this.notify("");
  }

  /** @param {boolean} waiting Whether help has been asked for and has not come yet. */
  wait(waiting) {
    this.#waiting = waiting;
    this.render();
  }

  /** @returns {void} */
  render() {
    const { play, sync } = this;
    const error = sync.error || (navigator.onLine ? "" : "offline");
    const limit = sync.error && sync.limit;
    const relief = this.#relief;
    if (error) this.#relief = limit ? "allSaved" : "caughtUp";
    else if (relief && !play.queue.length) {
      this.#relief = "";
      return this.notify(text(relief));
    }
    const solved = play.ending?.call === "finish";
    const wrong = play.active && !play.history.position.digits.includes(0);
    // Each line below overrules those before it.
    let name = error || (sync.movesRefused ? "movesRefused" : "");
    if (solved && error !== "signedOut") name = error ? "solvedOffline" : "solved";
    if (wrong && this.#position !== play.history.position) name = "wrong";
    if (play.active && name !== "signedOut") {
      if (this.#insisting) name = "";
      if (this.#waiting) name = "waiting";
    }
    const due = name === "solvedOffline" && dueDate(play.attempt, play.ending);
    let wording = due ? (due > new Date() ? "solveDue" : "solveOverdue") : name;
    if (limit && name === "offline") wording = limit.code === "busy" ? "busy" : "overBudget";
    if (limit && name === "solvedOffline") wording = "solvedWaiting";
    const time = due && due.toLocaleTimeString(document.documentElement.lang);
    const note = (play.lastT === this.openedT && device.note) || "";
    setText(byId("message"), name ? text(wording, { time }) : this.#notice || note);
    setAttribute(byId("status"), "class", name);
    setShown(byId("log-in"), name === "signedOut");
    setShown(byId("play-on"), name === "solvedOffline" && !due);
  }
}
