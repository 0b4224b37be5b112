// Shows the game on the play page: on the board, and in all that stands around it.
import { all, byId, setShown, setText } from "../lib/dom.js";
import { loadModule } from "../lib/load.js";
import { text } from "../lib/text.js";
import { formatTime } from "../lib/time.js";
import { automaticCandidates } from "./candidates.js";
import { drawKeypad } from "./keypad.js";
import { labels, pencil } from "./on-demand.js";
import { preferences } from "./preferences.js";

/** @import {Board} from "../board/board.js" */
/** @import {Play} from "./play.js" */
/** @import {Marks, Pen} from "./types.js" */

const needingPlay = all("[data-needs-play]");
/** Most pages come with their game's name, and have no words for another. */
let needsName = Boolean(byId("title-words"));

/**
 * @param {Board} board
 * @param {Play} play
 * @param {Pen} pen
 * @param {Marks | null} hint
 */
export function drawGame(board, play, pen, hint) {
  if (needsName) loadModule(text("titleModule")).then((title) => title?.nameGame(play));
  needsName = false;
  pencil?.draw();
  const { digits } = play.history.position;
  // A hint has colours of its own, and needs each note in its usual place.
  const { corner, colour } = hint ? play.history.start : play.history.position;
  const notes = preferences.auto_candidates
    ? [...automaticCandidates(play.history)]
    : [...play.history.position.notes];
  for (const candidates of hint?.candidates ?? []) notes[candidates.cell] = candidates.notes ?? [];
  board.set({
    digits,
    notes,
    corner,
    colour,
    digitInHand: pencil?.tool === "colour" ? 0 : (pen.held ?? 0),
    shiftNotes: pen.held !== null && !preferences.marks,
    area: hint?.area ?? null,
    marks: { mistake: wrongCells(play), reason: hint?.cells ?? [], target: hint?.targets ?? [] },
    highlights: {
      peers: Boolean(preferences.highlight_peers),
      digits: Boolean(preferences.highlight_digits),
      notes: Boolean(preferences.highlight_notes),
      clashes: Boolean(preferences.highlight_clashes),
    },
  });
  labels?.showLabels(board, Boolean(hint || preferences.labels));
  drawKeypad(play, pen);
  setShown(board.element, !play.paused);
  setShown(byId("paused"), play.paused);
  setShown(byId("unranked"), !play.ranked);
  setText(byId("why-unranked"), play.attempt.unranked_message ?? "");
  for (const node of needingPlay) node.toggleAttribute("disabled", !play.active);
  const { classList } = byId("play");
  classList.toggle("noting", pen.noting);
  classList.toggle("hinting", Boolean(hint));
}

/**
 * The digits to cross out: those that a check found, or in a relaxed game every wrong one.
 * @param {Play} play
 */
export function wrongCells(play) {
  const { relaxed, answer } = play.attempt;
  return relaxed && answer && preferences.show_mistakes ? play.wrongCells : play.mistakenCells;
}

/** @param {Play} play */
export function drawClock(play) {
  setText(byId("clock"), formatTime(play.clock.now()));
}
