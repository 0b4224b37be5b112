// The page at /own/, where a puzzle is typed, pasted or read from a picture.
import { all, byId, readJson } from "../lib/dom.js";
import { text } from "../lib/text.js";
import { fieldsOf, keepInAddress, keptDigits, keptDoubts } from "./address.js";
import { Grid } from "./grid.js";
import { drawKeys, listenToKeys } from "./keys.js";
import { onSuggestion, reasonOf, say, sayRefused } from "./messages.js";
import { MAX_BYTES, frameCell, onPicture, showPicture, shrink } from "./picture.js";
import { callOff, post } from "./requests.js";

/** @import {Contents, Shape} from "./grid.js" */

const PREVIEW_DELAY_MS = 200;
/** No puzzle is shorter, and no key types so much at once. */
const SHORTEST_PUZZLE = 16;

const form = /** @type {HTMLFormElement} */ (byId("own"));
const box = /** @type {HTMLTextAreaElement} */ (byId("puzzle"));
const tabs = all(".tabs a");
/** @type {Record<string, Shape>} */
const shapes = readJson("shapes");
/** @type {Contents} */
const opened = readJson("grid");
const grid = new Grid({ ...opened, doubtful: keptDoubts(opened.shape.size) }, noteEdit, frameCell);
let isSending = false;
let picturesWaiting = 0;

/** Brings all that is around the board up to date. */
function draw() {
  const { shape, doubtful, hasPicture } = grid;
  for (const tab of tabs) {
    if (tab.dataset.variant === shape.variant) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
  drawKeys(grid);
  if (doubtful.length) say(text("toCheck", { count: doubtful.length }));
  else if (hasPicture) say(text("compare"));
  else say(shape.variant === "classic" ? text("typing") : shape.rule);
}

function noteChange() {
  draw();
  frameCell(grid.board.state.selected);
  keepInAddress(grid, box.value);
}

/** The grid is now newer than any text in the box, and than any reply on its way. */
function noteEdit() {
  callOff();
  box.value = "";
  noteChange();
}

/** @param {string} url */
function setPicture(url) {
  grid.hasPicture = Boolean(url);
  showPicture(url);
}

/**
 * @param {Blob} file
 * @param {boolean} [asHelp]
 */
async function readPicture(file, asHelp) {
  picturesWaiting++;
  await sendPicture(file, asHelp).finally(() => picturesWaiting--);
}

/** @type {typeof readPicture} */
async function sendPicture(file, asHelp) {
  const signal = callOff();
  say(text("reading"), "waiting");
  const photo = await shrink(file);
  if (signal.aborted) return;
  if (photo.size > MAX_BYTES) return say(text("tooLarge"), "refused");
  const body = new FormData();
  body.set("photo", photo, "photo");
  if (asHelp) body.set("as_help", "true");
  const reply = await post("/api/v1/photos/", body);
  if (!reply) return;
  if (reply.status !== 200) return sayRefused(reply, (help = asHelp) => readPicture(file, help));
  const { puzzle, doubtful, picture, warning } = reply.body;
  // A picture does not tell a diagonal, but the player may have.
  const shape = grid.shape.variant === "diagonal" ? grid.shape : shapes.classic;
  // A title that came with an empty grid is meant for whatever is put into it.
  const names = /[1-9]/.test(grid.digits) ? {} : grid.names;
  grid.show({ digits: puzzle, shape, doubtful, names });
  setPicture(picture);
  noteEdit();
  grid.board.focus();
  if (warning) say(warning.detail, "refused");
}

/**
 * Shows the text in the box as the server reads it.
 * @param {boolean} isWhole Whether it was pasted, so that the player has done with the box.
 */
async function preview(isWhole) {
  if (!box.value.trim()) return;
  const fields = { puzzle: box.value, variant: grid.shape.variant, preview: "1" };
  const reply = await post(form.action, new URLSearchParams(fields));
  if (!reply) return;
  if (reply.status !== 200) return say(reasonOf(reply), "refused");
  setPicture("");
  grid.show(reply.body.grid);
  noteChange();
  if (isWhole) grid.board.focus();
}

/** @param {boolean} isWhole */
function noteText(isWhole) {
  const signal = callOff();
  noteChange();
  setTimeout(() => signal.aborted || preview(isWhole), isWhole ? 0 : PREVIEW_DELAY_MS);
}

/** @param {boolean} [asHelp] */
async function send(asHelp) {
  // Sending would call the reading off.
  if (isSending || picturesWaiting) return;
  const fields = fieldsOf(grid);
  fields.set("puzzle", box.value);
  if (asHelp) fields.set("as_help", "1");
  say(text("checking"), "waiting");
  isSending = true;
  const reply = await post(form.action, fields);
  isSending = false;
  if (!reply) return;
  const { url, grid: refused } = reply.body;
  if (url) {
    // Back may bring the page up just as it is left.
    draw();
    return location.assign(url);
  }
  if (refused && `${fieldsOf(refused)}` === `${fieldsOf(grid)}`) {
    grid.board.set({ marks: { doubtful: grid.doubtful, typo: refused.typos } });
  } else if (refused) {
    // The text was sent before its preview came.
    setPicture("");
    grid.show(refused);
    noteChange();
  }
  sayRefused(reply, (help = asHelp) => send(help));
}

/** @param {Shape} shape */
function changeShape(shape) {
  // The digits stay, so that a diagonal that was typed as a classic need not be typed again.
  const { digits, doubtful, names } = grid;
  const staysSize = shape.size === grid.shape.size;
  keepInAddress(grid, "");
  if (!staysSize) setPicture("");
  grid.show(
    staysSize ? { digits, shape, doubtful, names } : { digits: keptDigits(shape.size), shape },
  );
  noteEdit();
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    event.preventDefault();
    changeShape(shapes[tab.dataset.variant ?? ""]);
    // Space would otherwise belong to the link.
    grid.board.focus();
  });
}

byId("close-picture").addEventListener("click", () => {
  setPicture("");
  noteEdit();
  grid.board.focus();
});

box.addEventListener("focus", () => box.value || say(text("pasting")));
box.addEventListener("input", (event) => {
  const { inputType, data } = /** @type {InputEvent} */ (event);
  noteText(inputType === "insertFromPaste" || (data ?? "").length >= SHORTEST_PUZZLE);
});

onPicture(readPicture);
// A paste anywhere is a whole puzzle, and replaces the last one.
document.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (event.defaultPrevented || pasted.trim().length < SHORTEST_PUZZLE) return;
  event.preventDefault();
  box.value = pasted;
  noteText(true);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter?.id === "as-help");
});

onSuggestion((cell) => {
  grid.select(cell);
  grid.board.focus();
});

listenToKeys(grid);
// After a reload, typing goes on behind the last digit.
if (!grid.doubtful.length && !opened.typos?.length) {
  grid.select(Math.min(opened.digits.search(/[1-9]0*$/) + 1, opened.digits.length - 1));
}
draw();
if (!document.querySelector("dialog[open]")) preview(false);
