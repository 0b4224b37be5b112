// What every shell needs: a token for its forms, and a way back to the server's own page.
import { csrfToken, timeoutSignal } from "../lib/http.js";
import { refreshHome } from "./refresh-home.js";

const LOOK_AGAIN_MS = 3000;
const PATIENCE_MS = 5000;

const root = document.documentElement;
const { shell } = root.dataset;
let nextLook = 0;

// A shell holds no token. Django takes its cookie's value for one.
addEventListener("formdata", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = /** @type {FormDataEvent} */ (event).formData;
  const token = csrfToken();
  if (token && form.getAttribute("method") === "post" && !fields.get("csrfmiddlewaretoken")) {
    fields.set("csrfmiddlewaretoken", token);
  }
});

// While a start is on its way, the board's files are read from the cache into memory.
const boardFiles = document.getElementById("board-files");
if (boardFiles instanceof HTMLTemplateElement) {
  addEventListener("submit", () => setTimeout(() => document.head.append(boardFiles.content)));
}

const tryAgain = document.getElementById("try-again");
tryAgain?.addEventListener("click", () => location.reload());
document.getElementById("back-to-form")?.addEventListener("click", () => history.back());
if (tryAgain && shell === "offline") addEventListener("online", () => location.reload());

/** A browser says when the device has a network again, but not when the site is back. */
async function lookForSite() {
  clearTimeout(nextLook);
  if (!root.dataset.shell) return;
  const wasOffline = root.dataset.shell === "offline";
  if (!document.hidden || !wasOffline) await refreshHome();
  clearTimeout(nextLook);
  if (root.dataset.shell) nextLook = window.setTimeout(lookForSite, LOOK_AGAIN_MS);
  else if (wasOffline) dispatchEvent(new Event("syncrequest"));
}

/** Other shells ask for something small, since their own page may be costly to make. */
async function awaitSite(wasDown = false) {
  const signal = timeoutSignal(PATIENCE_MS);
  const probe = fetch("/sw.js", { method: "HEAD", cache: "no-store", signal });
  const reply = await probe.catch(() => undefined);
  if (!reply?.ok) return void setTimeout(awaitSite, LOOK_AGAIN_MS, true);
  root.classList.add("reachable");
  if (wasDown) dispatchEvent(new Event("online"));
}

if (document.getElementById("offline-levels")) {
  nextLook = window.setTimeout(lookForSite, shell === "early" ? 0 : LOOK_AGAIN_MS);
  addEventListener("online", lookForSite);
} else if (shell === "offline" && !document.getElementById("play")) {
  awaitSite();
}
