// The page's requests. Only the latest counts, and an edit calls it off, so that no late reply
// overwrites newer work.
import { csrfToken } from "../lib/http.js";

/** @typedef {{status: number, body: any}} Reply The status is 0 if the site was out of reach. */

// Time for a picture on a slow connection, and then for a turn at a busy site.
const TIMEOUT_MS = 45000;

let latest = new AbortController();

/** Calls off the request under way, and gives the signal that will call off the next. */
export function callOff() {
  latest.abort();
  latest = new AbortController();
  return latest.signal;
}

/**
 * Gives null if it was called off.
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 * @returns {Promise<Reply | null>}
 */
export async function post(url, body) {
  const signal = callOff();
  const request = new AbortController();
  signal.addEventListener("abort", () => request.abort());
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() ?? "" };
  let reply = { status: 0, body: {} };
  try {
    const response = await fetch(url, { method: "POST", headers, body, signal: request.signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    if (isJson) reply = { status: response.status, body: await response.json() };
    // A page that says "OK" in our place is a network's own, such as a hotel's log-in.
    else if (!response.ok) reply.status = response.status;
  } catch {
    // The reply stays that of a site out of reach.
  }
  return signal.aborted ? null : reply;
}
