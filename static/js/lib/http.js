// Requests to the site. None throws, and none waits for ever.

/**
 * @typedef {object} Reply
 * @property {number} status 0 when the server could not be reached.
 * @property {any} body
 * @property {number} tripMs
 * @property {number} retryMs What Retry-After asks for, or 0.
 *
 * @typedef {(call: string, body?: object, options?: {mayWait?: boolean}) => Promise<Reply>} Api
 */

const TIMEOUT_MS = 15000;
/** Browsers let only small requests outlive their page. */
const LONGEST_KEPT_ALIVE = 30000;

/** Read anew each time, since logging in from another tab changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

/** iOS 15 has no AbortSignal.timeout. */
export function timeoutSignal(ms = TIMEOUT_MS) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), ms);
  return timeout.signal;
}

/**
 * Posts `body` as JSON, or without one gets. `pageToken` serves where the cookie cannot be read.
 * A crowded site refuses first what `mayWait`.
 * @param {string} url
 * @param {{body?: object, pageToken?: string, timeoutMs?: number, mayWait?: boolean}} options
 * @returns {Promise<Reply>}
 */
export async function fetchJson(url, { body, pageToken = "", timeoutMs, mayWait } = {}) {
  const start = performance.now();
  const json = JSON.stringify(body);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: json,
      cache: "no-store",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken() ?? pageToken,
        ...(mayWait && { "Sudoku-May-Wait": "1" }),
      },
      keepalive: json?.length < LONGEST_KEPT_ALIVE,
      signal: timeoutSignal(timeoutMs),
    });
    return {
      status: response.status,
      body: await response.json(),
      tripMs: performance.now() - start,
      retryMs: Number(response.headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { status: 0, body: {}, tripMs: 0, retryMs: 0 };
  }
}

/**
 * The calls under an address. The empty call is that address itself.
 * @type {(url: string, pageToken?: string) => Api}
 */
export const connect = (url, pageToken) => (call, body, options) =>
  fetchJson(call ? `${url}${call}/` : url, { ...options, body, pageToken });
