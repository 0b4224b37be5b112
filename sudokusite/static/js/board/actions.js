import { erase, fillCandidates, place, toggleNote } from "./moves.js";
import { all, announce, ask, byId, text } from "./page.js";
import { cells, describe } from "./render.js";
import { preferences } from "./settings.js";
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
    const cell = first ? describe(play, first.cell) : "";
    announce(text(wording, { cell, count: changes.length }));
    changed();
  }

  /** @param {number} cell */
  function select(cell, extend = false) {
    cursor.selected = cell;
    cursor.group = [...new Set(extend ? cursor.group : []).add(cell)];
    changed();
    cells[cell].focus();
  }

  /** @param {number} digit 0 erases. */
  function enter(digit, note = false) {
    const { state } = play;
    const { selected: cell, group } = cursor;
    const noting = note || cursor.noting;
    if (!digit) make(erase(state, group));
    else if (group.length > 1) make(toggleNote(state, group, digit), "notedMany");
    else if (state.start.digits[cell]) notify(text("isGiven"));
    else if (!noting) make(place(state, cell, digit, Boolean(preferences.clear_notes)));
    else if (state.board.digits[cell]) notify(text("isFilled"));
    else make(toggleNote(state, group, digit));
  }

  /** @param {number} digit */
  function pressKey(digit, note = false) {
    if (!preferences.digit_first) return enter(digit, note);
    cursor.held = cursor.held === digit ? null : digit;
    changed();
  }

  /** Puts the digit in hand into the cell, or takes it out again. @param {boolean} note */
  function pressCell(note) {
    const { held, selected, group } = cursor;
    if (held === null) return;
    const noting = note || cursor.noting;
    const again = group.length < 2 && !noting && play.state.board.digits[selected] === held;
    enter(again ? 0 : held, note);
  }

  function endDrag() {
    if (cursor.held === null) notify(text("selectedMany"));
    else pressCell(true);
  }

  /** Cell-first input has no digit in hand. */
  function release() {
    if (!preferences.digit_first) cursor.held = null;
    changed();
  }

  /** The actions that a `data-action` or a key can name. @type {Record<string, () => unknown>} */
  const named = {
    undo: () => make(play.state.past.length ? { undo: true } : null, "undone"),
    redo: () => make(play.state.future.length ? { redo: true } : null, "redone"),
    erase: () => enter(0),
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
    digitFirst() {
      all("[name=digit_first]")[0].click();
      notify(text(preferences.digit_first ? "digitFirst" : "cellFirst"));
    },
    settings: () => ask("settings"),
    keys: () => ask("keys"),
    menu: async () => named[await ask("menu")]?.(),
  };

  const refocus = () => select(cursor.selected);
  return { select, enter, pressKey, pressCell, endDrag, release, named, make, refocus };
}
