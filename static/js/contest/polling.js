// Asks the server for news, one request at a time, for as long as the page is in sight.
import { fetchJson } from "../lib/http.js";

const GIVE_UP_AFTER_MS = 8000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15000;
// Spreads out the requests of pages that opened together.
const SPREAD = 0.25;

/**
 * @template News
 * @typedef {object} Listener
 * @property {(news: News, sentAt: number) => void} onNews
 * @property {(failures: number) => void} [onFailure] With the number of failures in a row.
 * @property {() => void} [onGone] The thing no longer exists, or is no longer this viewer's to see.
 * @property {() => number} pauseMs How long to wait before the next request.
 */

/**
 * @template News
 * @param {string} url
 * @param {Listener<News>} listener
 * @returns {() => void} Stops the polling for good.
 */
export function keepPolling(url, listener) {
  let timer = 0;
  let failures = 0;
  let isAsking = false;
  let isGone = false;
  let isStopped = false;

  function askLater() {
    const retry = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS);
    const pause = failures ? retry : listener.pauseMs();
    timer = setTimeout(ask, pause * (1 + SPREAD * Math.random()));
  }

  async function ask() {
    clearTimeout(timer);
    if (isAsking || isGone || isStopped || document.hidden) return;
    isAsking = true;
    const sentAt = performance.now();
    const { status, body } = await fetchJson(url, { timeoutMs: GIVE_UP_AFTER_MS });
    isAsking = false;
    isGone = status === 403 || status === 404;
    if (isGone) return listener.onGone?.();
    failures = status === 200 ? 0 : failures + 1;
    if (failures) listener.onFailure?.(failures);
    else listener.onNews(body, sentAt);
    askLater();
  }

  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  addEventListener("pageshow", (event) => event.persisted && ask());
  askLater();
  return () => {
    isStopped = true;
  };
}
