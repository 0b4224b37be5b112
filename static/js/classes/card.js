// Takes the code from a card's link, and leaves it in neither the address nor the history.
import { byId } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("card"));

function takeCode() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  /** @type {HTMLInputElement} */ (byId("code")).value = code;
  if (!("asksFirst" in form.dataset)) form.submit();
}

addEventListener("hashchange", takeCode);
takeCode();
