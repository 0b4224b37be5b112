// Scripts hold no words. Templates translate them, and hand them over in `data-` attributes.
import { byId } from "./dom.js";

/**
 * Replaces each {placeholder} of a translated string.
 * @type {(wording: string | undefined, values: Record<string, unknown>) => string}
 */
export const fillIn = (wording, values) =>
  (wording ?? "").replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/**
 * A translated string from the page's `#texts`.
 * @param {string} name
 */
export const text = (name, values = {}) => fillIn(byId("texts").dataset[name], values);
