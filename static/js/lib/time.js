// Waiting, the page's age, and times as players read them.

/** A second tap that comes sooner than this belongs to the first. last-tap.js has a copy. */
export const DOUBLE_TAP_MS = 500;

/** @type {(ms?: number) => Promise<void>} */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

export const [pageLoad] = /** @type {(PerformanceNavigationTiming | undefined)[]} */ (
  performance.getEntriesByType("navigation")
);

/** How long ago the server sent this page, and so read its clock. */
export const pageAgeMs = () => (pageLoad ? performance.now() - pageLoad.responseStart : 0);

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
