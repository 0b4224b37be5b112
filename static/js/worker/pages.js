// Chooses between the server's page and a shell. A server's page is never stored.
import { kept, LESSON, shellClients } from "./files.js";
import { isGatewayError, pause, reach } from "./network.js";
import { release } from "./release.js";

/** @type {[RegExp, string][]} */
const SHELLS = [
  [/^\/(?:variants\/\w+\/)?$/, "home"],
  [/^\/play\/[\w-]+\/$/, "play"],
  [/^\/result\/[\w-]+\/$/, "result"],
  [/^\/settings\/$/, "settings"],
];
/** The server knows nothing of these games. */
const DEVICE_ONLY = /^\/(?:play|result)\/(?:new|s-[\w-]+)\/$/;
const DRAWN_EARLY = /^\/(?:play\/\d+\/)?$/;
const STARTS = ["/start/", "/start/another/"];
/** A start with any other field asks for a particular game, which no stock game can stand for. */
const LEVEL_FIELDS = ["csrfmiddlewaretoken", "showing", "level", "variant", "leaving", "ranked"];
/** A server that answers within this time is not worth drawing ahead of. */
const HEAD_START_MS = 100;
const SLOW_MS = 300;
const HELD_MS = 10_000;

/** @typedef {Map<string, Promise<Response | undefined>>} Replies */
/** @type {Replies} Pages on their way to a shell that was drawn early. */
const onTheirWay = new Map();
/** @type {Replies} Pages for a navigation that is about to ask for them. */
const ready = new Map();
let networkIsSlow = false;
let followsForm = false;

/** @type {(replies: Replies, url: string, reply: Promise<Response | undefined>) => void} */
function hold(replies, url, reply) {
  replies.set(url, reply);
  reply.then(() => pause(HELD_MS)).then(() => replies.get(url) === reply && replies.delete(url));
}

/** @type {(replies: Replies, url: string) => Promise<Response | undefined> | undefined} */
function take(replies, url) {
  const reply = replies.get(url);
  replies.delete(url);
  return reply;
}

/** @param {string} path */
async function shellFor(path) {
  const name = SHELLS.find(([pattern]) => pattern.test(path))?.[1];
  if (name) return kept(`/offline/${name}/`);
  return LESSON.test(path) ? kept(`/offline${path}`) : undefined;
}

/** @type {(event: FetchEvent, shell: Response, why: string) => Promise<Response>} */
async function showShell(event, shell, why) {
  shellClients.add(event.resultingClientId);
  const page = (await shell.text()).replace('data-shell="offline"', `data-shell="${why}"`);
  const headers = new Headers(shell.headers);
  headers.delete("Content-Encoding");
  headers.delete("Content-Length");
  return new Response(page, { headers });
}

/**
 * For a request that has no shell of its own.
 * @type {(event: FetchEvent, response: Response | undefined, why: string) => Promise<Response>}
 */
async function replyOrApology(event, response, why) {
  // Only the site sends this header, and its own page says better what is wrong.
  if (response && (!isGatewayError(response) || response.headers.has("Content-Security-Policy"))) {
    return response;
  }
  const apology = await kept("/offline/unavailable/");
  return apology ? showShell(event, apology, why) : (response ?? Response.error());
}

/** @param {Request} request */
async function reachAndTime(request) {
  const startedAt = Date.now();
  const response = await reach(request);
  networkIsSlow = Boolean(response) && Date.now() - startedAt > SLOW_MS;
  return response;
}

/** @param {FetchEvent} event */
export async function openPage(event) {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const held = take(ready, request.url);
  // A form may have changed who the player is, and a reload asks for what is newest.
  const wantsServer = held || followsForm || ["no-cache", "reload"].includes(request.cache);
  followsForm = false;
  const own = DEVICE_ONLY.test(path) && (await shellFor(path));
  if (own) return showShell(event, own, "offline");
  const reply = held ?? reachAndTime(request);
  const shell = await shellFor(path);
  if (shell && release.isHashed && DRAWN_EARLY.test(path) && !wantsServer) {
    const headStart = pause(networkIsSlow ? 0 : HEAD_START_MS);
    if (!(await Promise.race([reply.then(() => true), headStart]))) {
      // Until this reply says otherwise, the next page need not wait for the server either.
      networkIsSlow = true;
      hold(onTheirWay, request.url, reply);
      event.waitUntil(reply);
      return showShell(event, shell, "early");
    }
  }
  const response = await reply;
  if (shell && (!response || isGatewayError(response))) return showShell(event, shell, "offline");
  return replyOrApology(event, response, "offline");
}

/**
 * Answers js/shell/network.js. An empty reply means that a reload will show the page.
 * @param {Request} request
 */
export async function pageForShell({ url, headers }) {
  const response = await (take(onTheirWay, url) ?? reach(new Request(url, { redirect: "manual" })));
  if (!response || isGatewayError(response)) return new Response(null, { status: 504 });
  if (response.ok && headers.get("Sudoku-Page") === "take") return response;
  hold(ready, url, Promise.resolve(response));
  return new Response(null, { status: 204 });
}

/**
 * The server puts the board in its reply, which saves the redirect's trip over the network.
 * @param {FetchEvent} event
 */
async function startGame(event) {
  const { url, referrer } = event.request;
  const at = `${Date.now()}`;
  const body = new URLSearchParams(await event.request.text());
  const headers = { "Sudoku-Page": "inline" };
  const response = await reach(
    new Request(url, { method: "POST", body, headers, referrer, redirect: "manual" }),
  );
  const board = response?.ok && response.headers.get("Content-Location");
  if (board) {
    const { href } = new URL(board, url);
    hold(ready, href, Promise.resolve(response));
    return Response.redirect(href, 303);
  }
  const level = body.get("level");
  const isAnyGame = level && [...body.keys()].every((name) => LEVEL_FIELDS.includes(name));
  if (isAnyGame && (!response || isGatewayError(response))) {
    // The start may have arrived all the same. Its time lets the device find that game later.
    const query = new URLSearchParams({ level, variant: body.get("variant") || "classic", at });
    if (url.endsWith("/another/")) query.set("another", "1");
    return Response.redirect(`/play/new/?${query}`, 303);
  }
  return replyOrApology(event, response, "unsent");
}

/** @param {FetchEvent} event */
export async function sendForm(event) {
  const { request } = event;
  followsForm = true;
  onTheirWay.clear();
  ready.clear();
  if (STARTS.includes(new URL(request.url).pathname)) return startGame(event);
  // An upload can fill a slow line, so that silence on the side means nothing.
  const isUpload = request.headers.get("Content-Type")?.startsWith("multipart/");
  const reply = isUpload ? fetch(request).catch(() => undefined) : reach(request);
  return replyOrApology(event, await reply, "unsent");
}
