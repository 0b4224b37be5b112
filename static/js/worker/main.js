// The service worker's events. Calls to the API pass it by.
import { followPage, keepRelease, routeStaticFiles, staticFile } from "./files.js";
import { openPage, pageForShell, sendForm } from "./pages.js";
import { worker } from "./release.js";
import { dropOlderReleases, replaceUnlessPlaying, takeOver } from "./updates.js";

worker.addEventListener("install", (event) => {
  event.waitUntil(routeStaticFiles(event));
  event.waitUntil(keepRelease().then(replaceUnlessPlaying));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

/** Pages are followed one at a time, since two could each start to fill the cache. */
let following = Promise.resolve();

worker.addEventListener("message", (event) => {
  if (event.data === "replace") return event.waitUntil(replaceUnlessPlaying());
  following = following
    .then(dropOlderReleases)
    .then(() => followPage(event.data.opened))
    // With no network or no room, the next page tries again.
    .catch(() => undefined);
  event.waitUntil(following);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate") {
    event.respondWith(request.method === "GET" ? openPage(event) : sendForm(event));
  } else if (request.headers.has("Sudoku-Page")) {
    event.respondWith(pageForShell(request));
  } else if (request.method === "GET" && pathname.startsWith("/static/")) {
    event.respondWith(staticFile(event));
  }
});
