// Fills this release's cache, and answers from it. Only static files and shells are ever stored.
import { isGatewayError, reach } from "./network.js";
import { CACHE, CACHE_PREFIX, readNote, release } from "./release.js";

export const LESSON = /^\/learn\/(?:[\w-]+\/)?$/;
const ANY_COPY = { ignoreVary: true };

/**
 * The pages that were opened from a shell, by their ids.
 * @type {Set<string>}
 */
export const shellClients = new Set();

/** @param {string} address */
export const kept = (address) =>
  caches.match(address, { ...ANY_COPY, cacheName: CACHE }).catch(() => undefined);

/** @param {string} address */
async function fetchShell(address) {
  const language = (await readNote("language")) ?? "";
  const response = await fetch(`${address}?language=${language}`, { cache: "no-store" });
  if (!response.ok || response.headers.get("Sudoku-Release") !== release.version) {
    throw new Error(`${address} is not of release ${release.version}.`);
  }
  return response;
}

/** @param {string[]} addresses */
async function keepFiles(addresses) {
  const cache = release.isHashed ? "default" : "no-cache";
  await (await caches.open(CACHE)).addAll(addresses.map((url) => new Request(url, { cache })));
}

async function keepShells() {
  const addresses = release.shells.map((name) => `/offline/${name}/`);
  const responses = await Promise.all(addresses.map(fetchShell));
  const cache = await caches.open(CACHE);
  await Promise.all(addresses.map((address, index) => cache.put(address, responses[index])));
}

/**
 * Keeps the server's impersonal copy of a lesson, never the page that was read.
 * @param {string} address
 */
async function keepLesson(address) {
  const response = await fetchShell(address);
  const named = new Set((await response.clone().text()).match(/\/static\/[\w./-]+/g));
  await keepFiles([...named].filter((file) => !release.files.includes(file)));
  await (await caches.open(CACHE)).put(address, response);
}

/** Fetches anew the lessons that any release has kept. One that has gone is left out. */
async function renewLessons() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const paths = new Set(requests.flat().map((request) => new URL(request.url).pathname));
  const lessons = [...paths].filter((path) => path.startsWith("/offline/learn/"));
  await Promise.allSettled(lessons.map(keepLesson));
}

/** All or nothing. The shells come last, and so show that the release did not change meanwhile. */
export async function keepRelease() {
  // After a return to an earlier release, this makes its cache the newest again.
  await caches.delete(CACHE);
  try {
    await keepFiles(release.files);
    await keepShells();
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await renewLessons();
}

/**
 * Follows the player's language and reading, and fills a cache that the browser has emptied.
 * @param {string} path Of the page that has opened.
 */
export async function followPage(path) {
  const [home, language] = await Promise.all([kept("/offline/home/"), readNote("language")]);
  if (!home) {
    await keepRelease();
  } else if (language && home.headers.get("Content-Language") !== language) {
    await keepShells();
    await renewLessons();
  }
  if (LESSON.test(path) && !(await kept(`/offline${path}`))) await keepLesson(`/offline${path}`);
}

/**
 * Has the browser do what `staticFile` does for a hashed address, without a call to the worker for
 * each of a page's files. A browser that cannot still asks `staticFile`.
 * @param {ExtendableEvent & {addRoutes?: (rule: object) => Promise<void>}} event Of installing.
 */
export async function routeStaticFiles(event) {
  if (!release.isHashed) return;
  const urlPattern = { pathname: "/static/*", search: "" };
  const condition = { urlPattern, requestMethod: "GET" };
  await event.addRoutes?.({ condition, source: "cache" }).catch(() => undefined);
}

/** @param {FetchEvent} event */
export async function staticFile({ request, clientId }) {
  // A module that failed to load is asked for again with a query. `ignoreSearch` would be slow.
  const [address] = request.url.split("?");
  if (release.isHashed) {
    // The address names the release, so a page of any release gets its own files.
    return (await caches.match(address, ANY_COPY).catch(() => undefined)) ?? fetch(request);
  }
  // Without hashes, only a shell is known to be of the same release as the cache.
  const copy = await kept(address);
  if (!copy) return fetch(request);
  if (shellClients.has(clientId)) return copy;
  const response = await reach(request);
  return response && !isGatewayError(response) ? response : copy;
}
