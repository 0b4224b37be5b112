// The tables, the podium and the host's list of players. Names are only ever written as text.
import { byId, setAttribute, setShown, setText } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";

/** @import { News, Row, Words } from "./news.js" */

/** @type {(within: Element, name: string) => Element | null} */
const part = (within, name) => within.querySelector(`[data-part="${name}"]`);

/** @param {Row} row None is shown for someone who has not opened the game. */
const placeOf = (row) => (row.status === "waiting" ? null : row.place);

/** @type {(news: News, words: Words) => void} */
export function showStandings(news, words) {
  setText(byId("player-count"), news.standings.length);
  showRows(news, words);
  setText(byId("own-standing"), ownStanding(news, words));
  showSeries(news);
  if (news.state === "over") showPodium(news, words);
  if (news.is_host) offerForRemoval(news.standings.filter((row) => row.id !== news.me));
}

/** @type {(news: News, words: Words) => void} */
function showRows(news, words) {
  const body = byId("rows");
  const lines = new Map([...body.children].map((line) => [line.getAttribute("data-id"), line]));
  const present = new Set(news.standings.map((row) => `${row.id}`));
  for (const [id, line] of lines) if (!present.has(id ?? "")) line.remove();
  let next = body.firstElementChild;
  for (const row of news.standings) {
    const line = lines.get(`${row.id}`) ?? newLine("row");
    fillLine(line, row, news, words);
    if (line === next) next = line.nextElementSibling;
    else body.insertBefore(line, next);
  }
}

/** @param {string} template */
function newLine(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(template));
  return /** @type {Element} */ (content.children[0].cloneNode(true));
}

/** @type {(line: Element, row: Row, news: News, words: Words) => void} */
function fillLine(line, row, news, words) {
  setAttribute(line, "data-id", row.id);
  setAttribute(line, "data-status", row.status);
  setAttribute(line, "data-points", row.points);
  line.classList.toggle("mine", row.id === news.me);
  fillParts(line, row, news, words);
  setAttribute(part(line, "place"), "class", `rank rank-${placeOf(row)}`);
  setShown(part(line, "host"), row.id === news.host);
  const bar = line.querySelector("progress");
  setAttribute(bar, "max", news.blanks || 1);
  setAttribute(bar, "value", row.filled);
  setText(part(line, "points"), row.points);
  const review = part(line, "review");
  const opens = row.has_review && news.can_review;
  setShown(review, opens);
  setAttribute(review, "href", opens ? `/review/${row.attempt}/` : "");
}

/** @param {News} news */
function showSeries({ series }) {
  const body = byId("series");
  while (body.children.length > series.length) body.lastElementChild?.remove();
  for (const [index, { name, points }] of series.entries()) {
    const line = body.children[index] ?? body.appendChild(newLine("total"));
    setText(line.querySelector("bdi"), name);
    setText(line.lastElementChild, points);
  }
  const leaders = series.filter((total) => total.points === series[0].points);
  setText(byId("leaders"), leaders.map((total) => total.name).join(" · "));
}

/** @type {(news: News, words: Words) => void} */
function showPodium(news, words) {
  const winners = news.standings.filter((row) => row.points);
  for (const [index, step] of [...byId("podium").children].entries()) {
    const row = winners[index];
    setShown(step, row);
    if (!row) continue;
    setAttribute(step, "data-place", row.place ?? "");
    fillParts(step, row, news, words);
  }
}

/** @type {(within: Element, row: Row, news: News, words: Words) => void} */
function fillParts(within, row, news, words) {
  setText(part(within, "name"), row.name);
  setText(part(within, "place"), placeOf(row) ?? "–");
  setText(part(within, "result"), resultOf(row, news, words));
}

/** @type {(news: News, words: Words) => string} */
function ownStanding(news, words) {
  const own = news.standings.find((row) => row.id === news.me);
  if (!own || !placeOf(own)) return "";
  const place = fillIn(words.place, { place: own.place, players: news.standings.length });
  return `${place} · ${resultOf(own, news, words)}`;
}

/** @type {(row: Row, news: News, words: Words) => string} */
function resultOf(row, news, words) {
  if (row.status === "solved") return row.time ?? words.solved;
  if (row.status !== "playing") return words[row.status];
  if (news.state === "over") return fillIn(words.right, { count: row.right });
  return fillIn(words.filled, { count: row.filled, total: news.blanks });
}

/**
 * Newcomers go last and nobody moves, so that the list never shifts under the host's finger.
 * @param {Row[]} rows
 */
function offerForRemoval(rows) {
  const list = /** @type {HTMLSelectElement} */ (byId("entrant"));
  const unlisted = new Map(rows.map((row) => [`${row.id}`, row.name]));
  for (const option of [...list.options].slice(1)) {
    const name = unlisted.get(option.value);
    if (name === undefined) option.remove();
    else setText(option, name);
    unlisted.delete(option.value);
  }
  for (const [id, name] of unlisted) list.add(new Option(name, id));
}
