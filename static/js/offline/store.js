// What the device keeps for one player. Each player has a store, and pages read only the current one.
import { readStored, removeStored, storedKeys, writeStored } from "../lib/storage.js";

/** @import {Play} from "../play/play.js" */
/** @import {Command} from "../play/types.js" */
/** @import {StoredGame} from "./types.js" */

const OWNER_KEY = "sudoku:1:owner";
export const UNSENT_SETTINGS_KEY = "sudoku:1:preferences";
const NOBODY = "0";

/** Unlike a write, this also works when storage is full. */
function move(/** @type {string} */ from, /** @type {string} */ to) {
  const value = readStored(from);
  if (value === undefined) return;
  removeStored(from);
  if (!writeStored(to, value)) writeStored(from, value);
}

/** What accounts/device.py last said. */
function readCookie() {
  const name = document.documentElement?.dataset.cookie;
  const cookie = `(?:^|; )${name}=(\\d+)(?:\\.g(\\d+))?(?:\\.x(\\d+))?`;
  const [, player, formerGuest, deleted] = document.cookie.match(cookie) ?? [];
  return { player, formerGuest, deleted };
}

export class OfflineStore {
  #owner;

  /** @param {string} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** A guest may sign up in another tab while this page is open. */
  get owner() {
    const { player, formerGuest } = readCookie();
    if (this.#owner === formerGuest) this.#owner = player;
    return this.#owner;
  }

  get isNobodys() {
    return this.owner === NOBODY;
  }

  key(name = "") {
    return `sudoku:1:of:${this.owner}:${name}`;
  }

  /** @param {string} name */
  get(name) {
    return readStored(this.key(name));
  }

  /** @type {(name: string, value: unknown) => boolean} */
  set(name, value) {
    return writeStored(this.key(name), value);
  }

  /** @type {(id: number | string) => StoredGame | undefined} */
  game(id) {
    const stored = this.get(`game:${id}`);
    return stored?.attempt?.puzzle && Array.isArray(stored.attempt.moves) ? stored : undefined;
  }

  /** The latest first. */
  games() {
    const start = this.key("game:");
    const games = storedKeys(start).flatMap((key) => this.game(key.slice(start.length)) ?? []);
    return games.sort((one, other) => other.at - one.at);
  }

  /**
   * Every game is stored through here, so no answer of a ranked one can be.
   * @param {StoredGame} stored
   */
  keep(stored) {
    const implied = {
      notes: undefined,
      eliminated: undefined,
      corner: undefined,
      colour: undefined,
      hint: undefined,
    };
    const attempt = { ...stored.attempt, ...implied, idle_ms: undefined };
    if (!attempt.relaxed && !stored.stock) delete attempt.answer;
    return this.set(`game:${attempt.id}`, { ...stored, attempt });
  }

  /**
   * Keeps one of the server's games as it stands. Its unsent moves are in the board's own store.
   * @type {(play: Play, more?: Partial<StoredGame>) => boolean}
   */
  keepCopy({ attempt, clock, history, active }, more) {
    return this.keep({
      ...this.game(attempt.id),
      attempt: { ...attempt, elapsed_ms: clock.now() },
      board: history.position.digits.join(""),
      running: active,
      at: Date.now(),
      ...more,
    });
  }

  /** @param {number | string} id */
  drop(id) {
    removeStored(this.key(`game:${id}`));
  }

  /**
   * Takes over the games of a guest who has become this player.
   * @param {string} guest
   */
  inherit(guest) {
    const start = `sudoku:1:of:${guest}:`;
    for (const key of storedKeys(start)) {
      const name = key.slice(start.length);
      if (name.startsWith("game:") || this.get(name) === undefined) move(key, this.key(name));
      else removeStored(key);
    }
  }
}

/** The store of whoever uses the browser now. It first follows any log-in or log-out. */
export function currentStore() {
  const { player, formerGuest, deleted } = readCookie();
  /** @type {string | undefined} */
  const last = readStored(OWNER_KEY);
  const store = new OfflineStore(player ?? last ?? NOBODY);
  if (formerGuest) store.inherit(formerGuest);
  if (last !== store.owner) {
    // Unsent settings have one key for all players, so they wait on their owner's store.
    if (last && last !== NOBODY && last !== formerGuest) {
      move(UNSENT_SETTINGS_KEY, new OfflineStore(last).key("unsent-settings"));
    }
    move(store.key("unsent-settings"), UNSENT_SETTINGS_KEY);
    writeStored(OWNER_KEY, store.owner);
  }
  if (deleted) {
    const gone = new OfflineStore(deleted);
    const saves = gone.games().flatMap(({ attempt }) => storedKeys(`sudoku:1:${attempt.id}:`));
    for (const key of [...saves, ...storedKeys(gone.key())]) removeStored(key);
  }
  return store;
}

/** @param {OfflineStore} store */
export function otherStores(store) {
  const owners = new Set(storedKeys("sudoku:1:of:").map((key) => key.split(":")[3]));
  return [...owners]
    .filter((owner) => owner !== store.owner)
    .map((owner) => new OfflineStore(owner));
}

/** @type {(attempt: {status: string}) => boolean} */
export const isOver = ({ status }) => status === "solved" || status === "given_up";

/** Whether a game from the stock has ended and has yet to reach the server. */
export const isWaiting = (/** @type {StoredGame} */ stored) =>
  Boolean(stored.stock) && isOver(stored.attempt) && !stored.arrived_as && !stored.refusal;

/**
 * The unsent end of one of the server's games.
 * @type {(game: {attempt: {id: number | string}}) => Command | undefined}
 */
export const endingOf = ({ attempt }) =>
  storedKeys(`sudoku:1:${attempt.id}:`)
    .flatMap((key) => readStored(key)?.queue ?? [])
    .find((item) => item?.call === "finish" || item?.call === "give-up");

/** A game's clock now. That of a game from the stock runs only while it is open. */
export const clockOf = (/** @type {StoredGame} */ { attempt, running, at }) =>
  attempt.elapsed_ms + (running ? Math.max(0, Date.now() - at) : 0);

/** An open board holds this lock, so that other pages leave its moves to it until the game ends. */
export const lockName = (/** @type {number | string} */ id) => `sudoku:game:${id}`;
