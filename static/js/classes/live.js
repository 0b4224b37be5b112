// The teacher's live view: a tile for each pupil, and one pupil's board in a dialog.
import { byId, readJson, setShown, setText } from "../lib/dom.js";
import { csrfToken, fetchJson, timeoutSignal } from "../lib/http.js";
import { text } from "../lib/text.js";
import { DOUBLE_TAP_MS, formatTime, sleep } from "../lib/time.js";

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {string} name
 * @property {string} doing
 * @property {string} kind
 * @property {number} filled
 * @property {number} blanks
 * @property {number | null} wrong
 * @property {number} hints
 * @property {number | null} idle_ms
 * @property {number} solved_today
 */

const POLL_MS = 2000;
/** They have logged out or left, or the class is gone. A reload takes the names away. */
const NO_LONGER_TEACHER = [401, 403, 404];

const list = byId("live");
const dialog = /** @type {HTMLDialogElement} */ (byId("watching"));
const blank = /** @type {HTMLTemplateElement} */ (byId("line")).content.children[0];
const { club } = list.dataset;
/** @type {{pupils: Line[], words: Record<string, string>}} */
const setup = readJson("setup");
/** @type {Map<number, HTMLElement>} */
const tiles = new Map();
let watched = 0;
let openedAt = 0;

/** @param {number} id */
function makeTile(id) {
  const tile = /** @type {HTMLElement} */ (blank.cloneNode(true));
  tile.addEventListener("click", () => watch(id, tile.querySelector("bdi")?.textContent ?? ""));
  tiles.set(id, tile);
  return tile;
}

/** @param {Line} line */
function drawTile(line) {
  const tile = tiles.get(line.id) ?? makeTile(line.id);
  const isAtWork = ["stuck", "playing"].includes(line.doing);
  const facts = [
    line.wrong && text("wrong", { count: line.wrong }),
    line.hints && text("hints", { count: line.hints }),
    isAtWork && text("idle", { time: formatTime(line.idle_ms ?? 0) }),
    line.solved_today && text("solved", { count: line.solved_today }),
  ];
  const filled = text("filled", { count: line.filled, total: line.blanks });
  const parts = {
    name: line.name,
    doing: setup.words[line.doing],
    game: line.blanks ? `${line.kind} · ${filled}` : "",
    facts: facts.filter(Boolean).join(" · "),
  };
  for (const [part, words] of Object.entries(parts)) {
    setText(tile.querySelector(`[data-part=${part}]`), words);
  }
  tile.className = line.doing;
  Object.assign(tile.querySelector("progress") ?? {}, {
    max: line.blanks || 1,
    value: line.filled,
  });
  return tile;
}

/** @param {Line[]} lines */
function draw(lines) {
  const wanted = lines.map(drawTile);
  // A tile that is in its place stays there, and so keeps the focus.
  wanted.forEach(
    (tile, at) => list.children[at] === tile || list.insertBefore(tile, list.children[at]),
  );
  while (list.children.length > wanted.length) list.lastElementChild?.remove();
}

/** @type {(id: number, name: string) => void} */
function watch(id, name) {
  watched = id;
  openedAt = performance.now();
  setText(byId("watched"), name);
  byId("board").replaceChildren();
  dialog.showModal();
  drawBoard();
}

async function drawBoard() {
  const id = watched;
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() ?? "" } };
  const html = await fetch(`${club}pupils/${id}/board/`, { ...request, signal: timeoutSignal() })
    .then((reply) => reply.text())
    .catch(() => "");
  // Any other reply is trouble that the list reports.
  const board = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  if (id === watched && board && !board.isEqualNode(byId("board")))
    byId("board").replaceWith(board);
}

async function poll() {
  const [{ status, body }] = await Promise.all([
    fetchJson(`/api/v1${club}live/`),
    dialog.open && drawBoard(),
  ]);
  if (status === 200) draw(body.pupils);
  else setText(byId("trouble"), body.detail ?? text("lost"));
  if (NO_LONGER_TEACHER.includes(status)) location.reload();
  setShown(byId("trouble"), status !== 200);
}

// The second half of a double tap must not close what the first opened.
dialog.addEventListener("submit", (event) => {
  if (performance.now() - openedAt < DOUBLE_TAP_MS) event.preventDefault();
});

async function keepCurrent() {
  for (;;) {
    await sleep(POLL_MS);
    if (!document.hidden) await poll();
  }
}

draw(setup.pupils);
keepCurrent();
