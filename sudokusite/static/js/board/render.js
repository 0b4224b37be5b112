import { formatTime } from "./clock.js";
import { CELLS, clashes, columnOf, DIGITS, PEERS, rowOf } from "./grid.js";
import { all, byId, text, write } from "./page.js";
import { preferences } from "./settings.js";

/** @import {Cursor, Marks} from "./types.js" */
/** @import {Play} from "./play.js" */

export const cells = all("[role=gridcell]");
const keys = all("[data-digit]");
const shown = new Map();

/** Whether a part must be drawn again. @type {(part: string, values: unknown[]) => boolean} */
function differs(part, values) {
  const before = shown.get(part);
  return shown.set(part, values.join(";")).get(part) !== before;
}

/** @type {(digits: number[], cell: number) => unknown} */
const showsClash = (digits, cell) => preferences.highlight_clashes && clashes(digits, cell);

/** @type {(play: Play, cell: number) => string} */
export function describe(play, cell) {
  const { board, start } = play.state;
  const digit = board.digits[cell];
  const notes = board.notes[cell].join(" ");
  let kind = notes ? "notes" : "empty";
  if (digit) kind = start.digits[cell] ? "given" : "digit";
  const name = text(kind, { row: rowOf(cell) + 1, column: columnOf(cell) + 1, digit, notes });
  if (play.isMistake(cell)) return text("mistake", { cell: name });
  return showsClash(board.digits, cell) ? text("clash", { cell: name }) : name;
}

/** The space keeps notes 3 and 4 from reading as 34. @param {number} note */
const noteNode = (note) =>
  Object.assign(document.createElement("span"), { className: `n${note}`, textContent: `${note} ` });

/** @type {(play: Play, cell: number, cursor: Cursor, help: Marks | null) => void} */
function renderCell(play, cell, { selected, group, held }, help) {
  const { digits, notes } = play.state.board;
  const digit = digits[cell];
  const chosen = help ? 0 : held || digits[selected];
  const inGroup = group.includes(cell);
  const showsPeers = preferences.highlight_peers && group.length < 2;
  const marks = {
    given: play.state.start.digits[cell],
    peer: help ? help.area.includes(cell) : showsPeers && PEERS[selected].includes(cell),
    reason: help?.cells.includes(cell),
    target: help?.targets.includes(cell),
    same: preferences.highlight_digits && digit && digit === chosen,
    clash: showsClash(digits, cell),
    mistake: play.isMistake(cell),
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
  const candidates = help?.candidates.find((change) => change.cell === cell)?.notes;
  const visible = digit ? [] : (candidates ?? notes[cell]);
  const noted = preferences.highlight_notes && chosen;
  const node = cells[cell];
  if (differs(`look${cell}`, [classes, cell === selected, inGroup])) {
    node.className = classes.join(" ");
    node.tabIndex = cell === selected ? 0 : -1;
    node.setAttribute("aria-selected", `${inGroup}`);
  }
  if (differs(`content${cell}`, [digit, visible, marks.clash, marks.mistake])) {
    node.setAttribute("aria-readonly", `${marks.given > 0}`);
    node.setAttribute("aria-label", describe(play, cell));
    node.replaceChildren(...(digit ? [`${digit}`] : visible.map(noteNode)));
  }
  visible.forEach((note, i) => node.children[i].classList.toggle("same", note === noted));
}

/** @type {(play: Play, cursor: Cursor) => void} */
function renderControls({ state, active, paused }, { noting, held }) {
  [byId("erase"), ...keys].forEach((key, digit) => {
    if (preferences.digit_first) key.setAttribute("aria-pressed", `${digit === held}`);
    else key.removeAttribute("aria-pressed");
  });
  byId("digit-first").setAttribute("aria-pressed", `${preferences.digit_first}`);
  for (const digit of DIGITS) {
    const key = keys[digit - 1];
    const left = Math.max(0, 9 - state.board.digits.filter((d) => d === digit).length);
    write(key.children[1], `${paused ? "" : left}`);
    key.setAttribute("aria-label", paused ? `${digit}` : text("key", { digit, left }));
    key.classList.toggle("done", !left && !paused);
  }
  /** @type {HTMLFieldSetElement} */ (byId("controls")).disabled = !active;
  byId("undo").setAttribute("aria-disabled", `${!state.past.length}`);
  byId("redo").setAttribute("aria-disabled", `${!state.future.length}`);
  byId("notes").setAttribute("aria-pressed", `${noting}`);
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
