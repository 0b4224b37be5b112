// The game's clock on a device: the server's last reading, and the device's own record since.

/** @import {Attempt, Command, Sighting} from "./types.js" */

/** The game clock. On show, it ignores the device's time of day, which can jump. */
export class Clock {
  #ms = 0;
  #since = 0;
  #sinceDate = 0;
  #isHidden = false;
  running = false;

  now() {
    const sleptMs = this.#isHidden ? Date.now() - this.#sinceDate : 0;
    const ranMs = Math.max(performance.now() - this.#since, sleptMs);
    return Math.round(this.#ms + (this.running ? ranMs : 0));
  }

  /**
   * A hidden page's device may sleep, which stops every clock but the time of day.
   * @param {boolean} isHidden
   */
  setHidden(isHidden) {
    if (isHidden !== this.#isHidden) this.set(this.now());
    this.#isHidden = isHidden;
  }

  /** @param {number} ms */
  set(ms, running = this.running) {
    this.#ms = Math.max(0, ms);
    this.#since = performance.now();
    this.#sinceDate = Date.now();
    this.running = running;
  }

  /**
   * A slow reply is no reason to go back; a pause is.
   * @param {number} ms
   * @param {number} tripMs
   */
  agree(ms, tripMs) {
    if (ms > this.now() || this.now() - ms > tripMs + 1500) this.set(ms);
  }
}

/**
 * The time now. The server's reading knows nothing of the commands that wait to be sent.
 * @type {(attempt: Attempt, commands: Command[], seen?: Sighting) => number}
 */
export function readClock(attempt, commands, seen) {
  const last = commands.at(-1);
  if (!last) return attempt.elapsed_ms;
  const noted = last.clock_ms ?? last.finished_t;
  // Up to release 1.1.0 a command had no clock, but the last sighting came after it.
  const { t = attempt.elapsed_ms, at = Date.now() } =
    noted === undefined ? { ...seen } : { t: noted, at: last.at };
  return t + (last.call === "resume" ? Math.max(0, Date.now() - at) : 0);
}

/**
 * By when a contest's unsent finish has to arrive, on the device's clock.
 * @type {(attempt: Attempt, ending?: Command) => Date | undefined}
 */
export function dueDate({ closes_t }, ending) {
  if (!closes_t || !ending?.at || !ending.finished_t) return undefined;
  return new Date(ending.at + closes_t - ending.finished_t);
}
