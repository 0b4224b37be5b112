// Shows a branch that is being tried: a ring on each of its digits, and a bar that ends it.
import { byId, setShown, setText } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { branchMove, firstTried, openingMoves, triedCells } from "./branch-moves.js";
import { History } from "./history.js";

/** @import {BranchStep, Context, Entry} from "./types.js" */

export class Branch {
  #words = byId("branch-count").dataset;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    context.board.element.dataset.tried = this.#words.tried;
    byId("branch-keep").addEventListener("click", () => this.#make("keep"));
    byId("branch-back").addEventListener("click", () => this.#make("back"));
    const message = byId("message");
    const makeWay = () => byId("branch").classList.toggle("quiet", Boolean(message.textContent));
    new MutationObserver(makeWay).observe(message, { childList: true });
    makeWay();
  }

  /** @param {Entry[]} log The log when the branch was asked for. */
  start(log) {
    const { play, status, actions } = this.context;
    const { history } = play;
    if (!actions.takesMove()) return;
    const asked = new History(play.attempt.puzzle, log);
    if (!history.position.checkpoint) {
      for (const move of openingMoves(asked, history)) play.move(move);
    }
    // Asking again before any digit is tried, as a double click does, is no mistake.
    const isUnderWay = triedCells(asked.position).length;
    actions.refocus();
    status.notify(this.#words[isUnderWay ? "open" : "start"] ?? "");
  }

  /** Call it after the game is drawn, since it adds to the board's marks. */
  render() {
    const { play, board } = this.context;
    const { position } = play.history;
    const open = Boolean(position.checkpoint) && !play.ending && !play.over;
    setShown(byId("branch"), open);
    byId("play").classList.toggle("branching", open);
    if (!open) return;
    const tried = triedCells(position);
    board.set({ marks: { ...board.state.marks, tried } });
    setText(byId("branch-count"), fillIn(this.#words.count, { count: tried.length }));
  }

  /** @param {BranchStep} step */
  #make(step) {
    const { play, board, status, actions } = this.context;
    const move = branchMove(play.history, step);
    if (!move || !actions.takesMove()) return;
    // The player's next move is most likely in the cell where the guess was.
    if (step === "back") board.select(firstTried(play.history) ?? board.state.selected);
    play.move(move);
    actions.refocus();
    status.notify(this.#words[step] ?? "");
  }
}
