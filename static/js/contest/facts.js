// Shows the parts of the page that apply. Parts are never rebuilt, so typing and focus stay.

/** @import { News } from "./news.js" */

/**
 * What the template's conditions can ask about. `contests/views.py` has the same list.
 * @param {News} news
 * @param {boolean} isScreen
 * @returns {Record<string, unknown>}
 */
export function factsOf(news, isScreen) {
  const own = news.standings.find((row) => row.id === news.me);
  return {
    [news.state]: true,
    screen: isScreen,
    joined: own,
    racing: news.state !== "over" && (own?.status === "waiting" || own?.status === "playing"),
    opened: news.attempt,
    host: news.is_host,
    owner: news.is_host && !news.host_away,
    watching: news.watching,
    attending: own || news.watching,
    ender: news.can_end,
    series: news.series.length,
    leader: news.series[0]?.points,
    starter: news.can_start,
    removed: news.removed,
    planned: news.starts_at_ms,
    cancelled: news.cancelled,
    rematch: news.rematch,
    full: news.standings.length >= news.max_players,
    company: news.standings.length > (own ? 1 : 0),
  };
}

/** @param {Record<string, unknown>} facts */
export function showWhatApplies(facts) {
  /** @param {string} word */
  const holds = (word) => (word.startsWith("!") ? !facts[word.slice(1)] : facts[word]);
  for (const part of document.querySelectorAll("[data-when]")) {
    const condition = part.getAttribute("data-when") ?? "";
    part.toggleAttribute("hidden", !condition.split(" ").every(holds));
  }
}
