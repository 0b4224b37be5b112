import { Clock } from "./clock.js";
import { carryOver, isEntry } from "./merge.js";
import { History } from "./history.js";

/** @import {Attempt, Command, Item, Move, Save} from "./types.js" */

/** The attempt as the player sees it: the server's copy, then the queue of unsent items. */
export class Play {
  /** @type {Item[]} */
  queue = [];
  clock = new Clock();
  /** What checks have found, as "cell:digit". */
  mistakes = new Set();
  /** Its contest ended, or the player was removed from it. */
  abandoned = false;

  /**
   * @param {Attempt} attempt
   * @param {Save[]} saves
   * @param {import("../board/geometry.js").Geometry} [geometry] Classic by default.
   */
  constructor(attempt, saves = [], geometry) {
    this.attempt = attempt;
    for (const save of saves) {
      const carried = carryOver(attempt.puzzle, this.log, save);
      const known = new Set(this.queue.map((item) => JSON.stringify(item)));
      this.queue.push(...carried.filter((item) => !known.has(JSON.stringify(item))));
    }
    this.history = new History(attempt.puzzle, this.log, geometry);
    this.clock.set(this.ending?.finished_t ?? attempt.elapsed_ms);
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

  get ranked() {
    return this.attempt.ranked && !this.commands.some(({ call }) => call === "pause");
  }

  /** The game clock at the last move. */
  get lastT() {
    const last = this.queue.filter(isEntry).at(-1) ?? this.attempt.moves.at(-1);
    return last?.t ?? 0;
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
  command(call, agoMs = 0) {
    this.queue.push({ call, at: Date.now() - agoMs });
    this.#afterChange();
  }

  /**
   * Turns a span of the game clock into a pause.
   * @param {number} from
   * @param {number} to
   */
  takeOff(from, to) {
    const now = this.clock.now();
    this.command("pause", now - from);
    this.command("resume", now - to);
    this.clock.set(now - (to - from));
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
    if (!this.commands.length) this.clock.agree(elapsedMs, tripMs);
  }

  /** Queues the finish of a solved board, and runs the clock only while the game is on. */
  #afterChange() {
    const { digits } = this.history.position;
    if (this.active && this.history.geometry.isSolved(digits)) {
      const t = Math.min(this.lastT, this.clock.now());
      this.queue.push({ call: "finish", board: digits.join(""), finished_t: t });
    }
    this.clock.set(this.clock.now(), this.active);
  }
}
