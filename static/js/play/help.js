// The actions that ask the server about the answer, and so unrank the game. Loaded on demand.
import { text } from "../lib/text.js";
import { sleep } from "../lib/time.js";
import { sameNotes } from "./history.js";
import { ask } from "./page.js";

/** @import {HintPanel} from "./hint-panel.js" */
/** @import {Context, Hint} from "./types.js" */

/** How long to wait before each new try when a reply is lost. */
const RETRY_MS = [250, 1000, 2000, 4000, 8000, 15000];

/** @type {(context: Context, panel: HintPanel) => Record<string, () => Promise<void>>} */
export function makeHelp({ play, sync, status, changed }, panel) {
  /**
   * Says why there is no help.
   * @param {string} [reason]
   */
  function fail(reason = sync.error ? sync.limit?.detail : undefined) {
    const name = sync.movesRefused ? "movesRefused" : "helpNeedsNetwork";
    status.insist(reason ?? text(sync.error === "signedOut" ? "signedOut" : name));
    return null;
  }

  /**
   * Resolves to the server's reply, or to null. The player can play on meanwhile, and a reply that
   * no longer fits the board is asked for again.
   * @param {string} call
   * @param {(body: any) => boolean} fits
   */
  async function request(call, fits) {
    // Nobody is asked to give up their rank for help that cannot come.
    if (sync.movesRefused || (play.ranked && !(await sync.catchUp()))) return fail();
    const costsRank = play.ranked;
    if (costsRank && play.active) {
      status.wait(false);
      if (!(await ask("confirm-help"))) return null;
      status.wait(true);
    }
    const waits = [...RETRY_MS];
    while (play.active) {
      const reply = await sync.ask(call);
      if (reply?.status === 200) {
        if (play.active && fits(reply.body)) return reply.body;
        continue;
      }
      if (reply?.body.code === "busy") {
        await sleep(reply.retryMs);
        continue;
      }
      // The request may have arrived all the same, and only the server knows the ranking.
      const reached = await sync.catchUp();
      if (reply?.status) return fail(reply.body.detail);
      // Help that may have cost the rank is worth waiting for.
      if (!waits.length || !(reached || costsRank)) return fail();
      await sleep(waits.shift());
    }
    return null;
  }

  /** @param {{board: string}} body */
  const hasSameDigits = ({ board }) => board === play.history.position.digits.join("");

  /**
   * Notes made meanwhile matter only where the hint's move would overwrite or clear them.
   * @param {{board: string, notes: number[][], eliminated: number[][], hint: Hint}} body
   */
  function hintFits(body) {
    const { notes, eliminated } = play.history.position;
    const { cells, peers } = play.history.geometry;
    const noted = cells.filter(
      (cell) =>
        !sameNotes(notes[cell], body.notes[cell]) ||
        !sameNotes(eliminated[cell], body.eliminated[cell]),
    );
    const touched = noted.some((other) =>
      body.hint.changes.some(
        ({ cell, digit = 0 }) =>
          cell === other || (peers[cell].includes(other) && notes[other].includes(digit)),
      ),
    );
    return hasSameDigits(body) && !touched;
  }

  return {
    async check() {
      const body = await request("check", hasSameDigits);
      if (!body) return;
      for (const cell of body.wrong) play.mistakes.add(`${cell}:${body.board[cell]}`);
      status.insist(
        text(body.wrong.length ? "mistakes" : "noMistakes", { count: body.wrong.length }),
      );
      changed();
    },
    async goBack() {
      const body = await request("check", () => !play.queue.length);
      if (!body) return;
      for (let undo = 0; undo < body.undos; undo++) play.move({ undo: true });
      status.insist(text(body.undos ? "wentBack" : "noMistakes", { count: body.undos }));
      changed();
    },
    async hint() {
      const body = await request("hint", hintFits);
      if (body) panel.open(body.hint);
    },
  };
}
