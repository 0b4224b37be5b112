import { readStored, storedKeys, tryStorage } from "../lib/storage.js";

/** @import {Attempt, Save, Sighting} from "./types.js" */

const DAY_MS = 86400000;

/**
 * What js/offline/ leaves for the play page.
 * @type {import("./types.js").Device}
 */
export const device = {};

/** Keeps unsent items on the device. Each tab has its own key, so none overwrites another. */
export class Store {
  /** @type {string[]} */
  #taken = [];

  /** @param {Attempt} attempt */
  constructor({ id, game }) {
    this.prefix = `sudoku:1:${id}:${game}:`;
    this.key = `${this.prefix}tab:${Date.now()}:${Math.random()}`;
  }

  /**
   * Every tab's save. The next write replaces them.
   * @returns {Save[]}
   */
  take() {
    this.#taken = this.#keys("tab:");
    return this.#taken
      .map(readStored)
      .filter((save) => Array.isArray(save?.queue) && save.queue.every(isObject));
  }

  /**
   * Gives true if it worked.
   * @param {Save} save
   */
  write(save) {
    return tryStorage(() => {
      if (save.queue.length) localStorage.setItem(this.key, JSON.stringify(save));
      else localStorage.removeItem(this.key);
      for (const key of this.#taken.splice(0)) localStorage.removeItem(key);
      return true;
    });
  }

  /**
   * When any tab last showed the board.
   * @returns {Sighting | undefined}
   */
  get seen() {
    const [t, at] =
      tryStorage(() => localStorage[`${this.prefix}seen`].split(":").map(Number)) ?? [];
    return t >= 0 ? { t, at } : undefined;
  }

  /** @param {number} t */
  noteSeen(t) {
    tryStorage(() => localStorage.setItem(`${this.prefix}seen`, `${t}:${Date.now()}`));
  }

  clear() {
    for (const key of this.#keys("")) localStorage.removeItem(key);
  }

  /** Drops what other games left: unsent moves after a year, the rest after a month. */
  prune() {
    tryStorage(() => {
      for (const [key, value] of Object.entries(localStorage)) {
        const [, kind, opened] = key.match(/^sudoku:1:.+:(tab|seen):?(\d*)/) ?? [];
        if (!kind || key.startsWith(this.prefix)) continue;
        // A tab's key says when it was opened. The other kind has its time in the value.
        const writtenAt = Number(opened || value.split(":")[1] || 0);
        const days = (Date.now() - writtenAt) / DAY_MS;
        if (days > (kind === "tab" ? 365 : 30)) localStorage.removeItem(key);
      }
    });
  }

  /** @param {string} kind */
  #keys(kind) {
    return storedKeys(this.prefix + kind).sort();
  }
}

/** @param {unknown} item */
const isObject = (item) => item instanceof Object;
