// The labels of rows and columns are fetched only for a player who has turned them on.
import { byId } from "./page.js";
import { preferences } from "./settings.js";

/** @import {Board} from "../board/board.js" */

/** @type {typeof import("../board/labels.js") | undefined} */
let labels;
let failures = 0;

/** @param {Board} board */
export async function followLabels(board) {
  // Browsers remember that an import failed, so each new try needs an address of its own.
  const query = failures ? `?try=${failures}` : "";
  try {
    if (preferences.labels) labels ??= await import(byId("play").dataset.labelsModule + query);
  } catch {
    failures++;
  }
  labels?.showLabels(board, Boolean(preferences.labels));
}
