// Tells a network that hangs from a page that is only slow to make.

const PROBE_AFTER_MS = 800;
const PROBE_PATIENCE_MS = 1500;
const GATEWAY_ERRORS = [502, 503, 504];

/** @type {(ms: number) => Promise<undefined>} */
export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** @param {Response} response */
export const isGatewayError = (response) => GATEWAY_ERRORS.includes(response.status);

async function siteAnswers() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PROBE_PATIENCE_MS);
  return fetch("/sw.js", { method: "HEAD", cache: "no-store", signal: timeout.signal }).then(
    (response) => !isGatewayError(response),
    () => false,
  );
}

/**
 * A page counts once it is whole, since a network can stop halfway. A download streams on.
 * @type {(request: Request, signal: AbortSignal) => Promise<Response>}
 */
async function fetchWhole(request, signal) {
  const { mode, method, referrer, referrerPolicy } = request;
  // Any option makes a request the worker's own, and a form must still say which site sent it.
  const isForm = mode === "navigate" && method !== "GET";
  const response = await fetch(request, isForm ? undefined : { signal, referrer, referrerPolicy });
  if (response.headers.get("Content-Type")?.startsWith("text/html")) await response.clone().blob();
  return response;
}

/**
 * The server's reply, or nothing if it cannot be reached. It waits for as long as the site
 * answers a small request on the side.
 * @param {Request} request
 * @returns {Promise<Response | undefined>}
 */
export function reach(request) {
  let isSettled = false;
  const stopper = new AbortController();
  const reply = fetchWhole(request, stopper.signal)
    .catch(() => undefined)
    .finally(() => (isSettled = true));
  const silence = async () => {
    do await pause(PROBE_AFTER_MS);
    while (!isSettled && (await siteAnswers()));
    // Left to hang, it would hold one of the few connections that a browser makes to a site.
    if (!isSettled) stopper.abort();
    return undefined;
  };
  return Promise.race([reply, silence()]);
}
