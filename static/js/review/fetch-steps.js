// Asks the server for the named steps from a position of the game to its end.
import { byId } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { text } from "../lib/text.js";
import { sleep } from "../lib/time.js";

/** @import {Walkthrough} from "./types.js" */

/** @type {Map<number, Walkthrough>} */
const fetched = new Map();

/**
 * Resolves to the steps, or to a sentence that says why there are none.
 * @param {number} move How many moves had been made.
 * @returns {Promise<Walkthrough | string>}
 */
export async function fetchSteps(move) {
  const known = fetched.get(move);
  if (known) return known;
  const url = `${byId("viewer").dataset.stepsUrl}?move=${move}`;
  const { status, body, retryMs } = await fetchJson(url);
  if (body.code === "busy") return sleep(retryMs).then(() => fetchSteps(move));
  if (status !== 200) return body.detail ?? text("failed");
  fetched.set(move, body);
  return body;
}
