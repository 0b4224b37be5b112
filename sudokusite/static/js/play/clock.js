/** The game clock. It ignores the device's time of day, which can jump. */
export class Clock {
  #ms = 0;
  #since = 0;
  running = false;

  now() {
    return Math.round(this.#ms + (this.running ? performance.now() - this.#since : 0));
  }

  /** @param {number} ms */
  set(ms, running = this.running) {
    this.#ms = Math.max(0, ms);
    this.#since = performance.now();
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

/** @param {number} ms */
export function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  /** @param {number} count */
  const twoDigits = (count) => `${count % 60}`.padStart(2, "0");
  if (hours) return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
  return `${minutes}:${twoDigits(seconds)}`;
}
