// Tells a network that hangs from a page that is only slow to make.

const PROBE_AFTER_MS = 800;
const PROBE_PATIENCE_MS = 1500;
const GATEWAY_ERRORS = [502, 503, 504];

/** @type {(ms: number) => Promise<undefined>} */
export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** @param {Response} response */
export const isGatewayError = (response) => GATEWAY_ERRORS.includes(response.status);

async function siteAnswers() {
  const probe = fetch("/sw.js", { method: "HEAD", cache: "no-store" }).then(
    (response) => !isGatewayError(response),
    () => false,
  );
  return Promise.race([probe, pause(PROBE_PATIENCE_MS)]);
}

/**
 * A page counts once it is whole, since a network can stop halfway. A download streams on.
 * @param {Request} request
 */
async function fetchWhole(request) {
  const response = await fetch(request);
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
  const reply = fetchWhole(request)
    .catch(() => undefined)
    .finally(() => (isSettled = true));
  const silence = async () => {
    do await pause(PROBE_AFTER_MS);
    while (!isSettled && (await siteAnswers()));
    return undefined;
  };
  return Promise.race([reply, silence()]);
}
