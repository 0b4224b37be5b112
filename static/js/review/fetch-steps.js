// Asks the server for the named steps from a position of the game to its end.
import { byId, text } from "../play/page.js";

/** @import {Walkthrough} from "./types.js" */

const TIMEOUT_MS = 15000;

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
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const url = `${byId("viewer").dataset.stepsUrl}?move=${move}`;
    const response = await fetch(url, { signal: timeout.signal });
    const body = await response.json();
    if (body.code === "busy") {
      const waitMs = 1000 * Number(response.headers.get("Retry-After"));
      await new Promise((wake) => setTimeout(wake, waitMs));
      return await fetchSteps(move);
    }
    if (!response.ok) return body.detail ?? text("failed");
    fetched.set(move, body);
    return body;
  } catch {
    return text("failed");
  } finally {
    clearTimeout(timer);
  }
}
