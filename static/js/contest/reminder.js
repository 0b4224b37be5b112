// Tells a player who is reading a result or a review that a rematch is waiting for them.
import { byId, setAttribute } from "../lib/dom.js";
import { keepPolling } from "./polling.js";

/** @import { News } from "./news.js" */

const POLL_MS = 3000;
// This long after the end, the evening is over and the page stops asking.
const LINGER_MS = 30 * 60_000;

const link = byId("to-rematch");

/**
 * Follows a contest, and then each of its rematches.
 * @param {string} code
 */
function watch(code) {
  let hasHeard = false;
  const stop = keepPolling(`/api/v1/contests/${code}/`, {
    /** @param {News} news */
    onNews(news) {
      hasHeard = true;
      const isOver = news.state === "over";
      setAttribute(link, "href", `/c/${code}/`);
      link.hidden = isOver || !news.me || code === link.dataset.contest;
      const isOld = isOver && news.now_ms - (news.ends_at_ms ?? 0) > LINGER_MS;
      if (!news.me || news.rematch || isOld) stop();
      if (news.me && news.rematch) watch(news.rematch);
    },
    onGone() {
      link.hidden = true;
    },
    pauseMs: () => (hasHeard ? POLL_MS : 0),
  });
}

watch(link.dataset.contest ?? "");
