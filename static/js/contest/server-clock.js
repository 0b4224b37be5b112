/**
 * The server's time, told without the device's time of day, which may be wrong by any amount.
 * It is never ahead of the server, so nobody asks for their board too early.
 */
export class ServerClock {
  /** What to add to `performance.now()`. */
  #offset = -Infinity;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * The server read its clock between the sending of a request and the arrival of its reply.
   * A slow reply therefore changes nothing, while a device that has slept catches up.
   * @param {number} serverMs
   * @param {number} sentAt By `performance.now()`.
   * @param {number} arrivedAt
   */
  agree(serverMs, sentAt, arrivedAt) {
    const least = serverMs - arrivedAt;
    const most = serverMs - sentAt;
    if (this.#offset < least || this.#offset > most) this.#offset = least;
  }
}
