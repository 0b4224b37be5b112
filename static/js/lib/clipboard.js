// Copies text, also over plain HTTP, where there is no navigator.clipboard.
import { element, topLayer } from "./dom.js";

/**
 * Says whether it worked. Call it in a click: Safari copies at no other time.
 * @param {string} value
 */
export async function copyText(value) {
  try {
    await navigator.clipboard.writeText(value);
    return true;
  } catch {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const field = element("textarea", { value, readOnly: true, className: "visually-hidden" });
    topLayer().append(field);
    field.select();
    field.setSelectionRange(0, value.length);
    const copied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    return copied;
  }
}
