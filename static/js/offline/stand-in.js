// Answers the play page's calls for a game from the stock, as the server would for any other.
import { connect } from "../lib/http.js";
import { isOver } from "./store.js";
import { word } from "./words.js";

/** @import {Api, Reply} from "../lib/http.js" */
/** @import {OfflineStore} from "./store.js" */
/** @import {StoredGame} from "./types.js" */

/** @type {(status: number, body: object) => Reply} */
const reply = (status, body) => ({ status, body: structuredClone(body), tripMs: 0, retryMs: 0 });

/**
 * Settings do go to the server, but only while it knows the store's owner.
 * @type {(store: OfflineStore, body?: object) => Promise<Reply>}
 */
async function sendSettings(store, body) {
  const api = connect("/");
  const { player } = (await api("device")).body;
  return player === store.owner ? api("api/v1/me/preferences", body) : reply(0, {});
}

/** @type {(store: OfflineStore, opened: StoredGame) => Api} */
export function standIn(store, opened) {
  let last = opened;

  return async (call, /** @type {any} */ body) => {
    if (call.endsWith("preferences")) return sendSettings(store, body);
    // Another tab may have played meanwhile.
    const latest = store.game(opened.attempt.id);
    const stored = latest ?? structuredClone(last);
    const { attempt } = stored;
    if (isOver(attempt)) return call ? reply(409, { attempt }) : reply(200, attempt);

    if (call === "moves") {
      // The page is closing, and has put its untouched game back in the stock.
      if (!latest && !body.moves.length) return reply(200, attempt);
      if (body.revision !== attempt.revision) return reply(409, { attempt });
      attempt.moves.push(...body.moves);
      if (body.moves.length) attempt.revision++;
    } else if (call === "pause") {
      attempt.status = "paused";
    } else if (call === "resume") {
      attempt.status = "playing";
    } else if (call === "finish" || call === "give-up") {
      attempt.status = call === "finish" ? "solved" : "given_up";
      if (body.helped) Object.assign(attempt, { helped: true, help_ms: body.help_ms });
      stored.finished_at = new Date().toISOString();
    } else if (call) {
      return reply(409, { detail: word("needsNetwork") });
    }
    // The board's is the only clock, so its record is the time.
    const recorded = body?.finished_t ?? body?.paused_t ?? body?.left_t ?? attempt.elapsed_ms;
    attempt.elapsed_ms = Math.max(1, recorded, attempt.moves.at(-1)?.t ?? 0);
    stored.at = Date.now();
    // With no room the page keeps its queue and tries again, as it does with no network.
    if (call && !store.keep(stored)) return reply(0, {});
    last = stored;
    return reply(200, attempt);
  };
}
