// Names the game from the attempt's JSON: its level, the day of a daily, and that it is relaxed.
// Only a daily, a relaxed game and the offline shell, which the server knows no game for, have this.
import { all, byId, readJson, setShown, setText } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";

/** @import {Play} from "./play.js" */

const words = byId("title-words").dataset;
/**
 * What each variant calls a game of each of its levels.
 * @type {Record<string, Record<string, string>>}
 */
const kinds = readJson("kinds");

/** @param {string} isoDate The site's day, which the device's time zone must not move. */
function dayName(isoDate) {
  const day = new Date(isoDate);
  const year = day.getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const { lang } = document.documentElement;
  return day.toLocaleDateString(lang, { year, month: "short", day: "numeric", timeZone: "UTC" });
}

/** @param {Play} play */
export function nameGame(play) {
  const { variant, level, daily_date, relaxed, answer } = play.attempt;
  const kind = kinds[variant][level];
  const title = daily_date ? fillIn(words.daily, { day: dayName(daily_date), level: kind }) : kind;
  const [heading] = all(".heading h1");
  // A practice game's heading is a link to its lesson.
  if (!heading.querySelector("a")) setText(heading, title);
  heading.classList.toggle("daily", Boolean(daily_date));
  document.title = `${title} · ${words.site}`;
  if (relaxed) setText(byId("unranked"), words.relaxed ?? "");
  byId("unranked").classList.toggle("by-mode", play.isUnrankedMode);
  setShown(byId("reveal"), answer);
  nameNewGames(kinds[variant], level);
}

/**
 * The shell's menu has every level, of which the game's variant may have only some.
 * @param {Record<string, string>} levels
 * @param {string} level
 */
function nameNewGames(levels, level) {
  for (const button of all("[data-other-level]")) {
    const other = button.dataset.level ?? "";
    setShown(button, other !== level && other in levels);
  }
  for (const button of all("[data-level]:not([data-other-level])")) button.dataset.level = level;
  setText(all(".same-level")[0], fillIn(words.newGame, { level: levels[level] }));
}
