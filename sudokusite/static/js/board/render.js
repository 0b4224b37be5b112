import { formatTime } from "./clock.js";
import { CELLS, clashes, columnOf, DIGITS, PEERS, rowOf } from "./grid.js";
import { all, byId, text, write } from "./page.js";

/** @import {Cursor, Marks} from "./types.js" */
/** @import {Play} from "./play.js" */

export const cells = all("[role=gridcell]");
const keys = all("[data-digit]");
/** What each cell last showed. @type {string[]} */
const shown = [];

/** @type {(play: Play, cell: number) => string} */
export function describe({ state: { board, start } }, cell) {
  const digit = board.digits[cell];
  const notes = board.notes[cell].join(" ");
  let kind = notes ? "notes" : "empty";
  if (digit) kind = start.digits[cell] ? "given" : "digit";
  const name = text(kind, { row: rowOf(cell) + 1, column: columnOf(cell) + 1, digit, notes });
  return clashes(board.digits, cell) ? text("clash", { cell: name }) : name;
}

/** @type {(note: number, same: boolean) => HTMLElement} */
const noteNode = (note, same) =>
  Object.assign(document.createElement("span"), {
    className: `n${note}${same ? " same" : ""}`,
    textContent: note,
  });

/** @type {(play: Play, cell: number, selected: number, help: Marks | null) => void} */
function renderCell(play, cell, selected, help) {
  const { digits, notes } = play.state.board;
  const digit = digits[cell];
  const chosen = help ? 0 : digits[selected];
  const marks = {
    given: play.state.start.digits[cell],
    peer: help ? help.area.includes(cell) : PEERS[selected].includes(cell),
    reason: help?.cells.includes(cell),
    target: help?.targets.includes(cell),
    same: digit && digit === chosen,
    clash: clashes(digits, cell),
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
  const candidates = help?.candidates.find((change) => change.cell === cell)?.notes;
  const visible = digit ? [] : (candidates ?? notes[cell]);
  const look = [
    classes,
    digit,
    visible,
    visible.includes(chosen) && chosen,
    cell === selected,
  ].join(";");
  if (shown[cell] === look) return;
  shown[cell] = look;
  const node = cells[cell];
  node.className = classes.join(" ");
  node.tabIndex = cell === selected ? 0 : -1;
  node.setAttribute("aria-selected", `${cell === selected}`);
  node.setAttribute("aria-readonly", `${marks.given > 0}`);
  node.setAttribute("aria-label", describe(play, cell));
  node.replaceChildren(...(digit ? [`${digit}`] : visible.map((n) => noteNode(n, n === chosen))));
}

/** @type {(play: Play, noting: boolean) => void} */
function renderControls({ state, active, paused }, noting) {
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
export function render(play, { selected, noting }, help) {
  const { paused } = play;
  for (const cell of CELLS) renderCell(play, cell, selected, help);
  renderControls(play, noting);
  renderClock(play);
  byId("board").hidden = paused;
  byId("paused").hidden = !paused;
  byId("unranked").hidden = play.ranked;
  write(byId("why-unranked"), play.attempt.unranked_message ?? "");
  for (const node of all("[data-needs-play]")) node.toggleAttribute("disabled", !play.active);
  byId("play").classList.toggle("noting", noting);
  byId("play").classList.toggle("hinting", Boolean(help));
  byId("play").classList.toggle(
    "solved",
    play.ending?.call === "finish" || play.attempt.status === "solved",
  );
}
