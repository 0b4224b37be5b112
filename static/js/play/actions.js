// What the player can do, whichever way they ask.
import { all, byId } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { DOUBLE_TAP_MS } from "../lib/time.js";
import { eraseAutomatic, toggleCandidate } from "./candidates.js";
import { cheer } from "./cheer.js";
import { changesBetween, changesOf } from "./history.js";
import { erase, fillCandidates, place, toggleNote } from "./moves.js";
import { announce, ask } from "./page.js";
import { fetchPencil, pencil } from "./on-demand.js";
import { fillLazyPanels } from "./lazy-panels.js";
import { offerRelaxed, preferences } from "./preferences.js";
import { wrongCells } from "./screen.js";

/** @import {Board} from "../board/board.js" */
/** @import {Play} from "./play.js" */
/** @import {Status} from "./status.js" */
/** @import {Move, Pen} from "./types.js" */
/** @typedef {ReturnType<typeof makeActions>} Actions */

/** @param {{play: Play, board: Board, pen: Pen, status: Status, changed: () => void}} parts */
export function makeActions({ play, board, pen, status, changed }) {
  const pencilContext = { play, board, pen, status, changed, make };
  /** The last press of a cell: what it asked for, when, and the log's length after it. */
  let lastPress = { intent: "", at: 0, moves: 0 };
  /**
   * The selection that was last written to.
   * @type {number[]}
   */
  let usedSelection = [];

  /** A board that looks ready says why it is not. */
  function takesMove() {
    if (play.isHeld) status.insist(text("notYet"));
    return play.active && !play.isHeld;
  }

  /**
   * @param {Move | null} move
   * @param {string} wording Names the text that a screen reader hears.
   */
  function make(move, wording = "moved") {
    if (!move || !takesMove()) return;
    const before = play.history.position;
    play.move(move);
    const after = play.history.position;
    const placed = changesOf(move).find((change) => change.digit);
    if (placed) cheer(board, after.digits, placed.cell, wrongCells(play));
    changed();
    announce(() => {
      const changes = changesBetween(before, after);
      const first = changes.find((change) => "digit" in change) ?? changes[0];
      const cell = first ? board.describe(first.cell) : "";
      return text(wording, { cell, count: changes.length });
    });
  }

  /** Goes back to the board, with one cell selected. */
  function refocus() {
    board.select(board.state.selected);
    changed();
    board.focus();
  }

  /** @param {number} digit 0 erases. */
  function enter(digit, asNote = false) {
    const { history } = play;
    const { selected: cell, selection, digits } = board.state;
    const noting = asNote || pen.noting;
    const toggle = preferences.auto_candidates ? toggleCandidate : toggleNote;
    const rub = preferences.auto_candidates ? eraseAutomatic : erase;
    usedSelection = selection;
    status.withdraw(text("selectedMany"));
    if (pencil?.takes(digit, asNote)) pencil.write(digit);
    else if (!digit) make(rub(history, selection));
    else if (selection.length > 1) make(toggle(history, selection, digit), "notedMany");
    else if (history.start.digits[cell]) status.notify(text("isGiven"));
    else if (!noting) make(place(history, cell, digit, Boolean(preferences.clear_notes)));
    else if (history.position.digits[cell]) status.notify(text("isFilled"));
    else if (preferences.auto_candidates && history.geometry.clashes(digits, cell, digit)) {
      status.notify(text("doesNotFit", { digit }));
    } else make(toggle(history, selection, digit));
  }

  /** @param {number} digit */
  function pressKey(digit, asNote = false) {
    if (!preferences.digit_first) return enter(digit, asNote);
    if (pencil?.refuses(digit)) return;
    const { selection } = board.state;
    // Cells that were gathered and not yet written to are waiting for this key.
    const isAwaited = selection.length > 1 && selection !== usedSelection;
    if (isAwaited) enter(digit, asNote);
    pen.held = pen.held === digit && !isAwaited ? null : digit;
    changed();
  }

  /**
   * Puts the digit in hand into the selected cell, or takes it out again.
   * @param {boolean} asNote
   */
  function pressCell(asNote) {
    status.withdraw(text("selectedMany"));
    if (pen.held === null) return;
    const { selected, selection, digits } = board.state;
    const intent = [selection, pen.held, pen.noting, pencil?.tool, asNote].join();
    const at = performance.now();
    const isRepeat = intent === lastPress.intent && play.log.length === lastPress.moves;
    if (isRepeat && at - lastPress.at < DOUBLE_TAP_MS) return;
    const marking = asNote || pen.noting || pencil?.tool || selection.length > 1;
    const isThereAlready = !marking && digits[selected] === pen.held;
    enter(isThereAlready ? 0 : pen.held, asNote);
    lastPress = { intent, at, moves: play.log.length };
  }

  function endDrag() {
    if (pen.held !== null) pressCell(false);
    else if (!pencil?.tool) status.notify(text("selectedMany"));
  }

  /** @param {"corner" | "colour"} tool */
  async function toggleTool(tool) {
    if (!preferences.marks) return status.notify(byId("pencil").dataset.off ?? "");
    if (!pencil) await fetchPencil(pencilContext);
    pencil?.toggle(tool);
  }

  function followSettings() {
    // Cell-first input has no digit in hand.
    if (!preferences.digit_first) pen.held = null;
    fetchPencil(pencilContext);
    changed();
  }

  /**
   * The actions that a button or a key can name.
   * @type {Record<string, () => unknown>}
   */
  const named = {
    undo: () => make(play.history.past.length ? { undo: true } : null, "undone"),
    redo: () => make(play.history.future.length ? { redo: true } : null, "redone"),
    erase: () => pressKey(0),
    candidates: () => make(fillCandidates(play.history), "filled"),
    restart: () => make({ restart: true }, "restarted"),
    corner: () => toggleTool("corner"),
    colour: () => toggleTool("colour"),
    notes() {
      pencil?.putDown();
      pen.noting = !pen.noting;
      changed();
      announce(() => text(pen.noting ? "notesOn" : "notesOff"));
    },
    async pause() {
      if (play.paused) return named.resume();
      // A game that is unranked already has no warning to hold the offer.
      if (!play.isUnrankedMode && !play.attempt.pupil)
        offerRelaxed(byId(play.ranked ? "pause-text" : "resume"));
      const agreed = !play.ranked || (await ask("confirm-pause"));
      if (!agreed || !play.active) return;
      play.command("pause");
      changed();
      byId("resume").focus();
    },
    resume() {
      play.command("resume");
      refocus();
    },
    async giveUp() {
      const agreed = await ask("confirm-give-up");
      if (!agreed || play.ending) return;
      play.command("give-up");
      changed();
    },
    digitFirst() {
      all("[name=digit_first]")[0].click();
      status.notify(text(preferences.digit_first ? "digitFirst" : "cellFirst"));
    },
    settings: () => ask("settings"),
    async keys() {
      if (await fillLazyPanels()) ask("keys");
      else status.insist(text("helpNeedsNetwork"));
    },
    async menu() {
      const choice = await ask("menu");
      named[choice]?.();
    },
  };

  // The settings are read later in the script that makes the actions.
  queueMicrotask(() => fetchPencil(pencilContext));
  return { make, takesMove, refocus, enter, pressKey, pressCell, endDrag, followSettings, named };
}
