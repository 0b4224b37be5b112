// Fetches the modules and style sheets that a page needs only later. Templates give the addresses.
import { element } from "./dom.js";

/** @type {Map<string, Promise<any>>} */
const loads = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

/** @param {string} href */
export const addStyles = (href) =>
  new Promise((onload, onerror) => {
    document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
  });

/** @type {(url: string, fetchFile: (url: string) => Promise<any>) => Promise<any>} */
function loadOnce(url, fetchFile) {
  const failed = failures.get(url) ?? 0;
  // Browsers remember that an import failed, so each new try needs an address of its own.
  const load =
    loads.get(url) ??
    fetchFile(failed ? `${url}?try=${failed}` : url).catch((error) => {
      failures.set(url, failed + 1);
      loads.delete(url);
      throw error;
    });
  loads.set(url, load);
  return load;
}

/**
 * Gives the module once its style sheets have come too, or nothing if one of them fails. The next
 * call then tries again. That cannot mend a module's own imports, so the page should have those.
 * @type {(url?: string, ...styles: (string | undefined)[]) => Promise<any>}
 */
export function loadModule(url = "", ...styles) {
  const module = loadOnce(url, (address) => import(address));
  const sheets = styles.map((href = "") => loadOnce(href, addStyles));
  return Promise.all([module, ...sheets]).then(
    () => module,
    () => undefined,
  );
}
