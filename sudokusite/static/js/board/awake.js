/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** Keeps the screen on, where the browser allows it. @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request().catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
