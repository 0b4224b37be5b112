// Lets a new release take over between games, and drops an old one once no page can need it.
import { CACHE, CACHE_PREFIX, readNote, worker, writeNote } from "./release.js";

const openPages = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

export async function replaceUnlessPlaying() {
  const isPlaying = (await openPages()).some(({ url }) =>
    new URL(url).pathname.startsWith("/play/"),
  );
  // Not awaited, as it may resolve only after the event that asks for it has ended.
  if (!isPlaying) worker.skipWaiting();
}

export async function takeOver() {
  const ids = (await openPages()).map(({ id }) => id);
  await worker.clients.claim();
  await writeNote("older-pages", ids);
  await dropOlderReleases();
}

/** A page that was open when this release took over may still load a module of its own release. */
export async function dropOlderReleases() {
  const olderPages = (await readNote("older-pages")) ?? [];
  if ((await openPages()).some(({ id }) => olderPages.includes(id))) return;
  // Caches are listed oldest first. One after ours belongs to a release that is waiting.
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}
