// The tools for corner marks and colours are fetched only for a player who has turned them on.
import { byId, setShown } from "./page.js";
import { preferences } from "./settings.js";

/** @import {Pencil, PencilContext} from "./pencil.js" */

/**
 * The tools, once they have come.
 * @type {Pencil | undefined}
 */
export let pencil;
/** @type {Promise<void> | undefined} */
let loading;
let failures = 0;

/** @param {PencilContext} context */
async function load(context) {
  const { module, failure = "" } = byId("pencil").dataset;
  // Browsers remember that an import failed, so each new try needs an address of its own.
  const query = failures ? `?try=${failures}` : "";
  try {
    /** @type {typeof import("./pencil.js")} */
    const { Pencil, fetchStyles } = await import(module + query);
    await fetchStyles(query);
    pencil = new Pencil(context);
    context.changed();
  } catch {
    failures++;
    loading = undefined;
    context.status.insist(failure);
  }
}

/**
 * Fetches the tools if the setting asks for them. After a failure, the next call tries again.
 * @param {PencilContext} context
 */
export async function fetchPencil(context) {
  if (preferences.marks) await (loading ??= load(context));
  else setShown(byId("pencil"), false);
}
