// Work that need not delay a tap waits here until the tap's frame is on the screen.

/** @type {Set<() => void>} */
const waiting = new Set();

function runWaiting() {
  for (const job of waiting) {
    waiting.delete(job);
    try {
      job();
    } catch (error) {
      // The next job may be the one that stores a move.
      reportError(error);
    }
  }
}

/**
 * A job that is already waiting runs only once.
 * @param {() => void} job
 */
export function afterPaint(job) {
  if (document.hidden) return job();
  // A frame's callbacks run before it is painted, and a timer that one of them sets runs after.
  if (!waiting.size) requestAnimationFrame(() => setTimeout(runWaiting));
  waiting.add(job);
}

// A page that is hidden or closed gets no further frame. Tests of the rules run without a page.
globalThis.addEventListener?.("pagehide", runWaiting);
globalThis.addEventListener?.("visibilitychange", runWaiting, true);
