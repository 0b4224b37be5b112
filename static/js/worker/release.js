// front/shells.py joins this folder's modules into /sw.js, by dropping their `import`
// and `export` words. So no two of them may use one name at the top level.

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {boolean} isHashed Whether a static file's address changes with its content.
 * @property {string[]} shells
 * @property {string[]} files
 */

export const worker = /** @type {ServiceWorkerGlobalScope & {RELEASE: Release}} */ (
  /** @type {unknown} */ (self)
);
export const release = worker.RELEASE;
export const CACHE_PREFIX = "sudoku-release-";
export const CACHE = CACHE_PREFIX + release.version;
/** What outlives a release. js/shell/register.js writes here too. */
const NOTES = "sudoku-notes";

/** @param {string} name */
export async function readNote(name) {
  return (await caches.match(`/${name}`, { cacheName: NOTES }))?.json();
}

/** @type {(name: string, value: unknown) => Promise<void>} */
export async function writeNote(name, value) {
  await (await caches.open(NOTES)).put(`/${name}`, new Response(JSON.stringify(value)));
}
