// What the page says: a line beside the board, and a dialog where there is something to choose.
import { byId, element, setShown, setText } from "../lib/dom.js";
import { text } from "../lib/text.js";

/** @import {Reply} from "./requests.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("problem"));

/**
 * @param {string} message
 * @param {"plain" | "waiting" | "refused"} tone
 */
export function say(message, tone = "plain") {
  setText(byId("message"), message);
  byId("message").className = tone;
  setShown(byId("progress"), tone === "waiting");
}

/**
 * A proxy's error, or the page that a busy site sends, has no sentence of ours.
 * @param {Reply} reply
 */
export const reasonOf = ({ status, body }) =>
  body.detail ?? text({ 0: "unreachable", 429: "busy" }[status] ?? "failed");

/**
 * @param {Reply} reply
 * @param {(asHelp?: boolean) => void} sendAgain
 */
export function sayRefused(reply, sendAgain) {
  const { suggestions = [], attempt_id: attempt, detail } = reply.body;
  const mayPass = !detail || [408, 429].includes(reply.status) || reply.status >= 500;
  say(reasonOf(reply), "refused");
  if (!suggestions.length && !attempt && !mayPass) return;
  setText(byId("reason"), reasonOf(reply));
  byId("suggestions").replaceChildren(...suggestions.flatMap(drawSuggestion));
  byId("my-game").setAttribute("href", `/play/${attempt}/`);
  setShown(byId("help"), attempt);
  setShown(byId("again"), mayPass);
  offer("as-help", () => sendAgain(true));
  offer("again", () => sendAgain());
  dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
}

/** @param {{mend: string, suspects: [cell: number, name: string][]}} suggestion */
function drawSuggestion({ mend, suspects }) {
  const buttons = suspects.map(([value, name]) =>
    element("button", { className: "link", value }, name),
  );
  return [element("p", {}, mend), element("div", { className: "cluster suspects" }, ...buttons)];
}

/**
 * @param {string} id
 * @param {() => void} act
 */
function offer(id, act) {
  byId(id).onclick = (event) => {
    event.preventDefault();
    dialog.close();
    act();
  };
}

/** @param {(cell: number) => void} goTo Is given the cell of a suggestion that was chosen. */
export function onSuggestion(goTo) {
  dialog.addEventListener("close", () => dialog.returnValue && goTo(Number(dialog.returnValue)));
}
