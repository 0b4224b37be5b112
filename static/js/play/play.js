import { Clock, readClock } from "./clock.js";
import { carryOver, isEntry } from "./merge.js";
import { History } from "./history.js";

/** @import {Attempt, Command, Item, Move, Save, Sighting} from "./types.js" */

/** A board notes that it is on show this often. */
export const SIGHTING_MS = 2000;

/**
 * A wrong time of day can leave a move in the clock's future, and that one says nothing.
 * @type {(moves: {t: number}[], now: number) => number}
 */
const latest = (moves, now) => moves.reduce((most, { t }) => (t > most && t <= now ? t : most), 0);

/** The clock at the last move that the server holds, from any device. */
export const movedT = (/** @type {Attempt} */ { moves, elapsed_ms }) => latest(moves, elapsed_ms);

/** The clock up to which the server knows of play. No pause begins before it. */
export const savedT = (/** @type {Attempt} */ attempt) =>
  Math.max(movedT(attempt), attempt.left_t ?? 0);

/** The attempt as the player sees it: the server's copy, then the queue of unsent items. */
export class Play {
  /** @type {Item[]} */
  queue = [];
  clock = new Clock();
  /** What checks have found, as "cell:digit". */
  mistakes = new Set();
  /** Its contest ended, or the player was removed from it. */
  abandoned = false;
  /** A move has to wait a moment, until it is known whether to ask about time away. */
  isHeld = false;

  /**
   * @param {Attempt} attempt
   * @param {Save[]} saves
   * @param {import("../board/geometry.js").Geometry} [geometry] Classic by default.
   * @param {Sighting} [seen]
   */
  constructor(attempt, saves = [], geometry, seen) {
    this.attempt = attempt;
    for (const save of saves) {
      const carried = carryOver(attempt.puzzle, this.log, save);
      const known = new Set(this.queue.map((item) => JSON.stringify(item)));
      this.queue.push(...carried.filter((item) => !known.has(JSON.stringify(item))));
    }
    this.dropOvertaken(attempt);
    this.history = new History(attempt.puzzle, this.log, geometry);
    this.clock.set(readClock(attempt, this.commands, seen));
    this.#afterChange();
  }

  get log() {
    return [...this.attempt.moves, ...this.queue.filter(isEntry)];
  }

  get commands() {
    return /** @type {Command[]} */ (this.queue.filter((item) => !isEntry(item)));
  }

  /** The unsent command that ends the game, if there is one. */
  get ending() {
    return this.commands.find(({ call }) => call === "finish" || call === "give-up");
  }

  get paused() {
    const last = this.commands.at(-1);
    return last ? last.call === "pause" : this.attempt.status === "paused";
  }

  get over() {
    return this.abandoned || ["solved", "given_up"].includes(this.attempt.status);
  }

  get active() {
    return !this.paused && !this.ending && !this.over;
  }

  /** Whether there is a rank to lose. A pupil is on no table, and so is never warned. */
  get ranked() {
    const { ranked, pupil } = this.attempt;
    return ranked && !pupil && !this.commands.some(({ call }) => call === "pause");
  }

  /** A relaxed game, or one that was started offline, never warns or asks about time or help. */
  get isUnrankedMode() {
    return Boolean(this.attempt.relaxed) || this.attempt.source === "offline";
  }

  /** The game clock at the last move. */
  get lastT() {
    const last = this.queue.filter(isEntry).at(-1) ?? this.attempt.moves.at(-1);
    return last?.t ?? 0;
  }

  /**
   * The clock when the game was last known to be on show. It is certain only if a device saw that
   * end: one that made later moves and has not said that it left may still be showing it.
   * @param {number} [seenT] This device's last sighting.
   */
  lastShown(seenT = -Infinity) {
    const moved = latest(this.log, this.clock.now());
    const witnessed = Math.max(seenT, this.attempt.left_t ?? -Infinity);
    return { t: Math.max(witnessed, moved), isCertain: moved - witnessed <= 2 * SIGHTING_MS };
  }

  /** How many digits the player has entered. */
  get filledCount() {
    const { start, position } = this.history;
    return position.digits.filter((digit, cell) => digit && !start.digits[cell]).length;
  }

  /** The cells whose digits differ from the answer, for a game that came with one. */
  get wrongCells() {
    const { digits } = this.history.position;
    const { answer = "" } = this.attempt;
    return [...digits.keys()].filter((cell) => digits[cell] && `${digits[cell]}` !== answer[cell]);
  }

  /** The cells that still hold a digit which a check found wrong. */
  get mistakenCells() {
    if (!this.mistakes.size) return [];
    const { geometry, position } = this.history;
    return geometry.cells.filter((cell) => this.mistakes.has(`${cell}:${position.digits[cell]}`));
  }

  /** @param {Move} move */
  move(move) {
    this.queue.push({ ...move, t: Math.max(this.clock.now(), this.lastT + 1) });
    this.history.apply(move);
    this.#afterChange();
  }

  /** @param {Command["call"]} call */
  command(call) {
    this.queue.push({ call, at: Date.now(), clock_ms: this.clock.now() });
    this.#afterChange();
  }

  /**
   * Turns the time since the clock read `from` into a pause.
   * @param {number} from
   */
  takeOff(from) {
    this.clock.set(from, false);
    this.command("pause");
    this.command("resume");
  }

  /**
   * Forgets the unsent pauses that had ended before another device last played or paused. Their
   * resumes would cancel its pause, or count the time since it left.
   * @param {Attempt} attempt The server's copy. A stored one has no `idle_ms`, and drops none.
   */
  dropOvertaken(attempt) {
    const { status, elapsed_ms, idle_ms = Infinity } = attempt;
    const playedT = status === "paused" ? elapsed_ms : savedT(attempt);
    const playedAt = Date.now() - Math.max(idle_ms, elapsed_ms - playedT);
    const { commands } = this;
    const isOvertaken = commands.map(
      ({ call, at = 0, clock_ms = Infinity }) =>
        call === "resume" && at < playedAt && clock_ms + SIGHTING_MS < playedT,
    );
    const dropped = commands.slice(0, isOvertaken.lastIndexOf(true) + 1);
    const { ending } = this;
    this.queue = this.queue.filter(
      (item) => isEntry(item) || item === ending || !dropped.includes(item),
    );
  }

  /**
   * @param {Attempt} attempt The server's newer copy.
   * @param {number} tripMs
   */
  adopt(attempt, tripMs) {
    const save = { base: this.attempt.moves.length, queue: this.queue };
    this.queue = carryOver(attempt.puzzle, attempt.moves, save);
    // The server learns of help that the page gave only at the end.
    const { helped, help_ms } = this.attempt;
    this.attempt = helped ? { ...attempt, helped, help_ms } : attempt;
    this.history = new History(attempt.puzzle, this.log, this.history.geometry);
    this.agree(attempt.elapsed_ms, tripMs);
    this.#afterChange();
  }

  /**
   * @param {number} elapsedMs
   * @param {number} tripMs
   */
  agree(elapsedMs, tripMs) {
    // A game from the stock has no clock but this one.
    if (this.commands.length || this.attempt.source === "offline") return;
    this.clock.agree(elapsedMs, tripMs);
  }

  /** Queues the finish of a solved board, and runs the clock only while the game is on. */
  #afterChange() {
    const { digits } = this.history.position;
    if (this.active && this.history.geometry.isSolved(digits)) {
      const t = Math.min(this.lastT, this.clock.now());
      this.queue.push({ call: "finish", board: digits.join(""), finished_t: t, at: Date.now() });
    }
    this.clock.set(this.clock.now(), this.active);
  }
}
