import { formatTime } from "./clock.js";
import { CELLS, clashes, columnOf, DIGITS, PEERS, rowOf } from "./grid.js";
import { all, byId, text, write } from "./page.js";
import { preferences } from "./settings.js";

/** @import {Cursor, Marks} from "./types.js" */
/** @import {Play} from "./play.js" */

export const cells = all("[role=gridcell]");
const keys = all("[data-digit]");
/** What each cell last held. @type {string[]} */
const shown = [];

/** Writes only a change. @type {(node: Element, name: string, value: unknown) => void} */
function set(node, name, value) {
  if (node.getAttribute(name) !== `${value}`) node.setAttribute(name, `${value}`);
}

/** @type {(digits: number[], cell: number) => unknown} */
const showsClash = (digits, cell) => preferences.highlight_clashes && clashes(digits, cell);

/** @type {(play: Play, cell: number, notesOnShow?: number[]) => string} */
export function describe(play, cell, notesOnShow = play.state.board.notes[cell]) {
  const { board, start } = play.state;
  const digit = board.digits[cell];
  const notes = notesOnShow.join(" ");
  let kind = notes ? "notes" : "empty";
  if (digit) kind = start.digits[cell] ? "given" : "digit";
  const name = text(kind, { row: rowOf(cell) + 1, column: columnOf(cell) + 1, digit, notes });
  if (play.isMistake(cell)) return text("mistake", { cell: name });
  return showsClash(board.digits, cell) ? text("clash", { cell: name }) : name;
}

/**
 * One text, set out by spaces: an element for each note doubles the cost of a tap.
 * @param {number[]} notes
 */
const noteText = (notes) =>
  DIGITS.map((n) => `${notes.includes(n) ? n : " "}${n % 3 ? " " : "\n"}`).join("");

/** @type {(play: Play, cell: number, cursor: Cursor, help: Marks | null) => void} */
function renderCell(play, cell, { selected, group, held }, help) {
  const { digits, notes } = play.state.board;
  const digit = digits[cell];
  const chosen = help ? 0 : held || digits[selected];
  const inGroup = group.includes(cell);
  const showsPeers = preferences.highlight_peers && group.length < 2;
  const candidates = help?.candidates.find((change) => change.cell === cell)?.notes;
  const visible = digit ? [] : (candidates ?? notes[cell]);
  const given = play.state.start.digits[cell] > 0;
  const clash = showsClash(digits, cell);
  const mistake = play.isMistake(cell);
  const classes = [
    given && "given",
    (help ? help.area.includes(cell) : showsPeers && PEERS[selected].includes(cell)) && "peer",
    help?.cells.includes(cell) && "reason",
    help?.targets.includes(cell) && "target",
    preferences.highlight_digits && digit && digit === chosen && "same",
    clash && "clash",
    mistake && "mistake",
    visible.length && "noted",
    preferences.highlight_notes && visible.includes(chosen) && `lit n${chosen}`,
  ];
  const node = cells[cell];
  set(node, "class", classes.filter(Boolean).join(" "));
  set(node, "tabindex", cell === selected ? 0 : -1);
  set(node, "aria-selected", inGroup);
  const content = `${digit};${visible};${clash};${mistake}`;
  if (shown[cell] === content) return;
  shown[cell] = content;
  set(node, "aria-readonly", given);
  set(node, "aria-label", describe(play, cell, visible));
  write(node, visible.length ? noteText(visible) : `${digit || ""}`);
}

/**
 * How many of a digit are still to place. One that is marked as wrong does not count, and a digit
 * is never finished while it clashes, even for a player who has turned that mark off.
 * @type {(play: Play, digit: number) => number}
 */
function countLeft(play, digit) {
  const { board, start } = play.state;
  const holders = CELLS.filter((cell) => board.digits[cell] === digit);
  const counted = holders.filter(
    (cell) => start.digits[cell] || !(showsClash(board.digits, cell) || play.isMistake(cell)),
  );
  if (counted.length < 9) return 9 - counted.length;
  return holders.some((cell) => clashes(board.digits, cell)) ? 1 : 0;
}

/** @type {(play: Play, cursor: Cursor) => void} */
function renderControls(play, { noting, held }) {
  const { state, active, paused } = play;
  [byId("erase"), ...keys].forEach((key, digit) => {
    if (preferences.digit_first) set(key, "aria-pressed", digit === held);
    else key.removeAttribute("aria-pressed");
  });
  set(byId("digit-first"), "aria-pressed", preferences.digit_first);
  for (const digit of DIGITS) {
    const key = keys[digit - 1];
    const left = countLeft(play, digit);
    write(key.children[1], `${paused ? "" : left}`);
    set(key, "aria-label", paused ? digit : text("key", { digit, left }));
    key.classList.toggle("done", !left && !paused);
  }
  /** @type {HTMLFieldSetElement} */ (byId("controls")).disabled = !active;
  set(byId("undo"), "aria-disabled", !state.past.length);
  set(byId("redo"), "aria-disabled", !state.future.length);
  set(byId("notes"), "aria-pressed", noting);
}

/** @param {Play} play */
export const renderClock = (play) => write(byId("clock"), formatTime(play.clock.now()));

/** @type {(play: Play, cursor: Cursor, help: Marks | null) => void} */
export function render(play, cursor, help) {
  const { paused } = play;
  for (const cell of CELLS) renderCell(play, cell, cursor, help);
  renderControls(play, cursor);
  renderClock(play);
  byId("board").hidden = paused;
  byId("paused").hidden = !paused;
  byId("unranked").hidden = play.ranked;
  write(byId("why-unranked"), play.attempt.unranked_message ?? "");
  for (const node of all("[data-needs-play]")) node.toggleAttribute("disabled", !play.active);
  byId("play").classList.toggle("noting", cursor.noting);
  byId("play").classList.toggle("hinting", Boolean(help));
  byId("play").classList.toggle(
    "solved",
    play.ending?.call === "finish" || play.attempt.status === "solved",
  );
}
