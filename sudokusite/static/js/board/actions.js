import { erase, fillCandidates, place, toggleNote } from "./moves.js";
import { announce, ask, byId, text } from "./page.js";
import { cells, describe } from "./render.js";
import { difference } from "./state.js";

/** @import {Cursor, Move} from "./types.js" */
/** @import {Play} from "./play.js" */

/**
 * What the player can do, whichever way they ask.
 * @param {Play} play @param {Cursor} cursor
 * @param {() => void} changed @param {(message: string) => void} notify
 */
export function makeActions(play, cursor, changed, notify) {
  /** @param {Move | null} move */
  function make(move, wording = "moved") {
    if (!move || !play.active) return;
    const before = play.state.board;
    play.move(move);
    const after = play.state.board;
    const changes = difference(before, after);
    const first = changes.find(({ cell, digit }) => before.digits[cell] !== digit) ?? changes[0];
    announce(text(wording, { cell: first ? describe(play, first.cell) : "" }));
    changed();
  }

  /** @param {number} cell */
  function select(cell) {
    cursor.selected = cell;
    changed();
    cells[cell].focus();
  }

  /** @param {number} digit */
  function enter(digit, note = false) {
    const { state } = play;
    const cell = cursor.selected;
    const noting = note || cursor.noting;
    if (state.start.digits[cell]) notify(text("isGiven"));
    else if (noting && state.board.digits[cell]) notify(text("isFilled"));
    else make((noting ? toggleNote : place)(state, cell, digit));
  }

  /** The actions that a `data-action` or a key can name. @type {Record<string, () => unknown>} */
  const named = {
    undo: () => make(play.state.past.length ? { undo: true } : null, "undone"),
    redo: () => make(play.state.future.length ? { redo: true } : null, "redone"),
    erase: () => make(erase(play.state, cursor.selected)),
    candidates: () => make(fillCandidates(play.state), "filled"),
    restart: () => make({ restart: true }, "restarted"),
    notes() {
      cursor.noting = !cursor.noting;
      announce(text(cursor.noting ? "notesOn" : "notesOff"));
      changed();
    },
    async pause() {
      if (play.paused) return named.resume();
      if ((play.ranked && !(await ask("confirm-pause"))) || !play.active) return;
      play.command("pause");
      changed();
      byId("resume").focus();
    },
    resume() {
      play.command("resume");
      select(cursor.selected);
    },
    async giveUp() {
      if (!(await ask("confirm-give-up")) || play.ending) return;
      play.command("give-up");
      changed();
    },
    menu: async () => named[await ask("menu")]?.(),
  };

  return { select, enter, named, make, refocus: () => select(cursor.selected) };
}
