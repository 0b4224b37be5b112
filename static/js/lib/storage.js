// JSON in localStorage. Storage can be blocked or full, and play goes on without it.

/** @type {<T>(use: () => T) => T | undefined} */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
export const storedKeys = (prefix) =>
  (tryStorage(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

/** @type {(key: string) => any} */
export const readStored = (key) => tryStorage(() => JSON.parse(localStorage[key]));

/**
 * Says whether it worked.
 * @type {(key: string, value: unknown) => boolean}
 */
export const writeStored = (key, value) =>
  tryStorage(() => (localStorage.setItem(key, JSON.stringify(value)), true)) ?? false;

/** @param {string} key */
export const removeStored = (key) => tryStorage(() => localStorage.removeItem(key));
