// Answers the play page's calls for a game from the stock, as the server would for any other.
import { Clock } from "../play/clock.js";
import { connect } from "../play/sync.js";
import { isOver } from "./shelf.js";
import { word } from "./words.js";

/** @import {Api, Reply} from "../play/types.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Kept} from "./types.js" */

/** @type {(status: number, body: object) => Reply} */
const reply = (status, body) => ({ status, body: structuredClone(body), tripMs: 0, retryMs: 0 });

/**
 * Settings do go to the server, but only while it knows the shelf's owner.
 * @type {(shelf: Shelf, body?: object) => Promise<Reply>}
 */
async function sendSettings(shelf, body) {
  const api = connect("/", "");
  const { player } = (await api("device")).body;
  return player === shelf.owner ? api("api/v1/me/preferences", body) : reply(0, {});
}

/** @type {(shelf: Shelf, opened: Kept) => Api} */
export function standIn(shelf, opened) {
  const clock = new Clock();
  clock.set(opened.attempt.elapsed_ms, opened.attempt.status === "playing");
  let last = opened;

  return async (call, /** @type {any} */ body) => {
    if (call.endsWith("preferences")) return sendSettings(shelf, body);
    // Another tab may have played meanwhile.
    const stored = shelf.game(opened.attempt.id);
    const kept = stored ?? structuredClone(last);
    const { attempt } = kept;
    if (isOver(attempt)) return call ? reply(409, { attempt }) : reply(200, attempt);
    const ago = body?.ago_ms ?? 0;
    let now = Math.max(clock.now(), attempt.moves.at(-1)?.t ?? 0);

    if (call === "moves") {
      if (body.revision !== attempt.revision) return reply(409, { attempt });
      attempt.moves.push(...body.moves);
      attempt.revision++;
    } else if (call === "pause") {
      if (clock.running) now = Math.max(now - ago, attempt.moves.at(-1)?.t ?? 0);
      attempt.status = "paused";
    } else if (call === "resume") {
      if (!clock.running) now += ago;
      attempt.status = "playing";
    } else if (call === "finish" || call === "give-up") {
      now = Math.max(1, body.finished_t ?? now);
      attempt.status = call === "finish" ? "solved" : "given_up";
      if (body.helped) Object.assign(attempt, { helped: true, help_ms: body.help_ms });
      kept.finished_at = new Date().toISOString();
    } else if (call) {
      return reply(409, { detail: word("needsNetwork") });
    }
    clock.set(now, attempt.status === "playing");
    attempt.elapsed_ms = now;
    kept.at = Date.now();
    // With no room the page keeps its queue and tries again, as it does with no network.
    if (call && !shelf.keep(kept)) return reply(0, {});
    last = kept;
    return reply(200, attempt);
  };
}
