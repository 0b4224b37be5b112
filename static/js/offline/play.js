// Opens the play shell: finds the game that the address names, and writes into the page what the
// server would have. The usual scripts then play it.
import { byId, element } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { device } from "../play/storage.js";
import { fillInputs, knownSettings } from "./preferences.js";
import { clockOf, currentStore, isOver } from "./store.js";
import { standIn } from "./stand-in.js";
import { startGame } from "./stock.js";
import { word } from "./words.js";

/** @import {StoredGame} from "./types.js" */

/** Their own pages have more than a shell: a rival's bar, or a link to the lesson. */
const RICHER_SOURCES = ["challenge", "practice"];
const MAX_LOST_STARTS = 25;

const store = currentStore();
const page = byId("play");

/** @type {(id: string, value: unknown) => void} */
function embed(id, value) {
  document.getElementById(id)?.remove();
  document.body.append(element("script", { id, type: "application/json" }, JSON.stringify(value)));
}

/** @param {string} reason The name of the words that home then shows. */
function goHome(reason) {
  location.replace(`/#${reason}`);
}

/** @returns {Promise<StoredGame | void>} */
async function findGame() {
  const id = location.pathname.split("/")[2];
  if (id === "new") {
    const asked = new URLSearchParams(location.search);
    const variant = asked.get("variant") || "classic";
    const level = asked.get("level") ?? "";
    const lost = { variant, level, at: Number(asked.get("at")) };
    store.set("lost-starts", [...(store.get("lost-starts") ?? []), lost].slice(-MAX_LOST_STARTS));
    device.note = word(
      "pupil" in document.documentElement.dataset ? "fromStockForPupil" : "fromStock",
    );
    const stored = startGame(store, variant, level, !asked.has("another"));
    if (typeof stored === "string") return goHome(stored === "out" ? "stockOut" : "noRoom");
    history.replaceState(null, "", `/play/${stored.attempt.id}/`);
    return stored;
  }
  const stored = store.game(id);
  if (/^\d+$/.test(id) && (!stored || RICHER_SOURCES.includes(stored.attempt.source ?? ""))) {
    await (await import("../shell/network.js")).showServersPage();
    if (stored) return stored;
    // Without the worker's help the API may still answer.
    const { status, body } = await fetchJson(`/api/v1/attempts/${id}/`);
    if (status === 200) return { attempt: body, at: Date.now() };
  }
  return stored ?? goHome("notHere");
}

/** @param {StoredGame} stored */
async function open(stored) {
  const { id, variant } = stored.attempt;
  if (isOver(stored.attempt)) return location.replace(`/result/${id}/`);
  const attempt = { ...stored.attempt, elapsed_ms: clockOf(stored) };
  if (stored.stock) {
    attempt.left_t = attempt.elapsed_ms;
    attempt.unranked_message = word("unranked");
    device.api = standIn(store, stored);
  } else {
    device.isCopy = true;
  }
  const { values, chosen_at_ms, ahead_ms } = knownSettings(store);
  fillInputs(document.querySelectorAll("input"), values);
  embed("state", attempt);
  embed("preference-times", { now_ms: Date.now() + ahead_ms, chosen_at_ms });
  Object.assign(page.dataset, { url: `/api/v1/attempts/${id}/`, result: `/result/${id}/` });
  const logIn = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
  document.getElementById("log-in")?.setAttribute("href", logIn);
  if (variant === "classic") document.getElementById("guide")?.remove();
  else await import("../play/variant.js");
  if (attempt.contest) {
    page.classList.add("contest");
    page.querySelector(".heading")?.classList.add("visually-hidden");
  }
  await import("../play/main.js");
  if (attempt.contest) await import("../contest/rivals.js");
  if (document.documentElement.dataset.shell === "early") followLanguage();
}

/** Another device may have changed it. A player who has begun is not interrupted. */
async function followLanguage() {
  let hasBegun = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (hasBegun = true));
  const { askForPage, showServersPage } = await import("../shell/network.js");
  const language = (await askForPage("take"))?.headers.get("Content-Language");
  const isOther = language && language !== document.documentElement.lang;
  if (isOther && !hasBegun) showServersPage();
}

findGame().then((stored) => stored && open(stored));
