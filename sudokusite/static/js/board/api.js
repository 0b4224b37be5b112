/** @import {Api} from "./types.js" */

/** @type {(url: string, pageToken: string) => Api} */
export const connect = (url, pageToken) => async (call, body) => {
  const start = performance.now();
  const json = JSON.stringify(body);
  try {
    const response = await fetch(call ? `${url}${call}/` : url, {
      method: body ? "POST" : "GET",
      body: json,
      cache: "no-store",
      headers: {
        "Content-Type": "application/json",
        // Logging in from another tab changes the cookie.
        "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? pageToken,
      },
      keepalive: json?.length < 30000,
      signal: AbortSignal.timeout(15000),
    });
    return {
      status: response.status,
      body: await response.json(),
      tripMs: performance.now() - start,
      retryMs: Number(response.headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { status: 0, body: {}, tripMs: 0, retryMs: 0 };
  }
};
