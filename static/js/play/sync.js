// Talks to the server about the attempt.
import { isEntry } from "./merge.js";
import { movedT, savedT } from "./play.js";

/** @import {Api, Reply} from "../lib/http.js" */
/** @import {Play} from "./play.js" */
/** @import {Command, SyncListener, SyncError} from "./types.js" */

const BATCH_SIZE = 200;
const LONGEST_BACK_OFF_MS = 5000;
const SHORTEST_SKIP_MS = 5000;
/** A contest ranks unfinished boards as the server has them, so no move waits this near its end. */
const CLOSING_MS = 15000;

/** Sends the queue in order, one request at a time, until it is empty. */
export class Sync {
  /** @type {SyncError} */
  error = "";
  /**
   * Why the site asks to wait, if the error is that and not a lost connection.
   * @type {{code: string, detail: string} | undefined}
   */
  limit;
  /** The server takes no more moves: they stay here, and the board alone finishes. */
  movesRefused = false;
  /**
   * The clock when the board was left, until the server has heard of that.
   * @type {number | undefined}
   */
  leftT;
  /** @type {Promise<void>} */
  #turn = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;
  /** The server's pace lets moves wait until then, by `performance.now`. */
  #dueAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #wait;
  /** A save that may wait is under way. */
  #mayBeRefused = false;

  /**
   * @param {Play} play
   * @param {Api} api
   * @param {SyncListener} listener
   */
  constructor(play, api, listener) {
    this.play = play;
    this.api = api;
    this.listener = listener;
  }

  /**
   * Sends what is waiting, unless a retry is due anyway.
   * @param {{paced?: boolean}} [options] Whether moves alone may wait for the server's pace.
   */
  send({ paced = false } = {}) {
    return this.#inTurn(async () => {
      // A closed page's timers all have the id 0, and its requests fail at once.
      while (this.#retry === undefined && !this.play.over) {
        const item = this.#next();
        if (!item && this.leftT === undefined) {
          this.#failures = 0;
          return;
        }
        if (paced && this.#putOff()) return;
        const { attempt } = this.play;
        const command = item && !isEntry(item) ? item : undefined;
        await (command ? this.#sendCommand(command) : this.#sendMoves(paced));
        // The moves are on the board already, so only the server's own copy gives anything to draw.
        if (!command && attempt === this.play.attempt) this.listener.saved();
        else this.listener.changed();
      }
    });
  }

  /**
   * Sends what is waiting, with the news that the board was left, which other devices need.
   * @param {number} [t]
   */
  leave(t) {
    const { active, attempt } = this.play;
    if (active && !attempt.contest && !this.movesRefused) this.leftT = t;
    // A closing page cannot wait to be refused. Of two saves on one revision, only one is stored.
    if (this.#mayBeRefused) this.api("moves", this.#nextSave());
    return this.send();
  }

  /** Fetches the server's copy, then sends what is waiting. */
  refresh() {
    const fetched = this.#inTurn(async () => {
      clearTimeout(this.#retry);
      this.#retry = undefined;
      const reply = await this.api("");
      // A read that works says nothing yet about the writes that failed.
      const { error } = this;
      if (this.#answered(reply, { isFetch: true }) && reply.status === 200) {
        this.play.dropOvertaken(reply.body);
        this.#adopt(reply);
      }
      if (this.#next()) this.error ||= error;
      this.listener.changed();
    });
    this.send();
    return fetched;
  }

  /** Catches up with the server, and says whether that worked. */
  async catchUp() {
    await this.refresh();
    await this.send();
    return !this.error;
  }

  /**
   * Makes a call once everything before it is saved. Null if that cannot be now.
   * @param {string} call
   * @returns {Promise<Reply | null>}
   */
  async ask(call) {
    /** @type {Reply | null} */
    let reply = null;
    this.send();
    await this.#inTurn(async () => {
      if (this.play.queue.length) return;
      reply = await this.api(call, {});
      if (reply.status === 200 || reply.body.attempt) this.#adopt(reply);
      this.listener.changed();
    });
    return reply;
  }

  /** Plans no further try, for a page that only lends the game a hand. */
  stop() {
    clearTimeout(this.#retry);
  }

  /** Plans the next save, and says so, unless something has to go now. */
  #putOff() {
    const { attempt, clock } = this.play;
    const untilClosing = (attempt.closes_t ?? Infinity) - CLOSING_MS - clock.now();
    const waitMs = Math.min(this.#dueAt - performance.now(), untilClosing);
    if (waitMs <= 0 || this.#isPressing()) return false;
    clearTimeout(this.#wait);
    this.#wait = setTimeout(() => this.send({ paced: true }), waitMs);
    return true;
  }

  #isPressing() {
    return this.play.commands.length > 0 || this.play.queue.length >= BATCH_SIZE;
  }

  #next() {
    return this.movesRefused ? this.play.commands[0] : this.play.queue[0];
  }

  /**
   * Runs a job once those before it have ended.
   * @param {() => Promise<void>} job
   */
  #inTurn(job) {
    this.#turn = this.#turn.then(job, job);
    return this.#turn;
  }

  #nextSave() {
    const { attempt, queue } = this.play;
    const next = queue.slice(0, BATCH_SIZE);
    const end = next.findIndex((item) => !isEntry(item));
    const moves = next.slice(0, end < 0 ? BATCH_SIZE : end).filter(isEntry);
    const batch = Math.random().toString(36).slice(2);
    const left_t = moves.length === queue.length ? this.leftT : undefined;
    return { batch, revision: attempt.revision, moves, left_t };
  }

  /** @param {boolean} paced */
  async #sendMoves(paced) {
    const { attempt, queue } = this.play;
    const save = this.#nextSave();
    const { moves, left_t } = save;
    const isWatched = attempt.contest || (attempt.pupil && attempt.source !== "dealt");
    const mayWait = paced && !isWatched && !this.#isPressing();
    this.#mayBeRefused = mayWait;
    const reply = await this.api("moves", save, { mayWait });
    this.#mayBeRefused = false;
    if (mayWait && reply.body.code === "busy") {
      // The site catches up only if it is asked for less, so moves that may wait skip a turn.
      // No retry is planned, since that would hold up a finish that was made meanwhile.
      this.#dueAt = performance.now() + Math.max(reply.retryMs, SHORTEST_SKIP_MS);
      return;
    }
    if (!this.#answered(reply)) return;
    const { status, body } = reply;
    if (left_t === this.leftT && (status === 200 || !moves.length)) this.leftT = undefined;
    if (status === 200) {
      attempt.moves.push(...moves);
      attempt.revision = body.revision;
      queue.splice(0, moves.length);
      this.#dueAt = performance.now() - reply.tripMs + (body.save_every_ms ?? 0);
      this.play.agree(body.elapsed_ms, reply.tripMs);
    } else if (status === 409 && body.attempt) {
      if (moves.length) this.#conflict(reply);
      else this.#adopt(reply);
    } else {
      this.movesRefused = true;
      this.leftT = undefined;
      this.listener.refused(body.detail);
    }
  }

  /** @param {Command} command */
  async #sendCommand(command) {
    const reply = await this.api(command.call, this.#bodyOf(command));
    if (!this.#answered(reply)) return;
    if (reply.body.code === "late_finish") {
      const { attempt, late_ms } = reply.body;
      const times = { own: attempt.elapsed_ms - late_ms, ranked: attempt.elapsed_ms };
      // With no rank to keep there is nothing to ask.
      const asks = attempt.ranked && !attempt.pupil;
      command.late = asks ? (await this.listener.late(times)) || undefined : "pause";
      if (!command.late) this.#retry = setTimeout(() => this.refresh(), LONGEST_BACK_OFF_MS);
    } else if (reply.body.code === "paused") {
      this.#conflict(reply);
    } else {
      this.play.queue = this.play.queue.filter((item) => item !== command);
      if (reply.status === 200 || reply.body.attempt) this.#adopt(reply);
      else this.listener.refused(reply.body.detail);
    }
  }

  /** @param {Command} command */
  #bodyOf({ call, at = 0, clock_ms, ...fields }) {
    const { attempt } = this.play;
    const ago_ms = Math.max(0, Date.now() - at);
    if (call === "resume" || (call === "pause" && clock_ms === undefined)) return { ago_ms };
    if (call === "pause") return { paused_t: Math.max(clock_ms ?? 0, savedT(attempt)) };
    // An old copy's clock knows nothing of play on another device. A ranked one has run all along.
    const ownT = fields.finished_t ?? clock_ms;
    const finished_t = ownT && Math.max(ownT, attempt.ranked ? 0 : movedT(attempt));
    return { ...fields, finished_t, helped: attempt.helped, help_ms: attempt.help_ms };
  }

  /** @param {Reply} reply */
  #conflict(reply) {
    const { play } = this;
    if (reply.body.code === "paused") {
      // Paused elsewhere: only a running game takes moves.
      if (play.paused && !play.commands.length) play.command("pause");
      play.queue.unshift({ call: "resume", at: Date.now() });
    }
    this.#adopt(reply);
  }

  /** @param {Reply} reply */
  #adopt({ body, tripMs }) {
    this.play.adopt(body.attempt ?? body, tripMs);
  }

  /**
   * Plans a retry unless the reply settles the request.
   * @param {Reply} reply
   */
  #answered({ status, body, retryMs }, { isFetch = false } = {}) {
    // The server answers for this page with the one that tells of the ban.
    if (body.code === "banned") location.reload();
    const signedOut = [401, 403, 404].includes(status);
    const offline = !status || status === 408 || status === 429 || status >= 500;
    this.error = "";
    if (signedOut) this.error = "signedOut";
    if (offline) this.error = "offline";
    if (this.error) {
      this.limit = status === 429 ? body : undefined;
      const backOffMs = Math.min(500 * 2 ** this.#failures, LONGEST_BACK_OFF_MS);
      const wait = Math.max(retryMs, backOffMs);
      this.#failures++;
      // A write that was refused is just sent again. Otherwise a fetch shows whether it arrived.
      const isRefusedWrite = body.code === "busy" && !isFetch;
      this.#retry = setTimeout(() => (isRefusedWrite ? this.#resend() : this.refresh()), wait);
    }
    return !this.error;
  }

  #resend() {
    this.#retry = undefined;
    this.send();
  }
}
