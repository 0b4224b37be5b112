// A first move needs no help, so its modules and styles are fetched when it is first asked for.
import { byId, text } from "./page.js";

/** @import {Board} from "../board/board.js" */
/** @import {HintPanel} from "./hint-panel.js" */
/** @import {HelpContext} from "./types.js" */

/** @param {string} href */
function loadStyles(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

/** @param {HelpContext & {board: Board}} context */
export function helpOnDemand(context) {
  const { play, sync, status, actions } = context;
  /** @type {HintPanel | undefined} */
  let panel;
  /** @type {Record<string, () => Promise<void>> | undefined} */
  let requests;
  let failures = 0;
  let busy = false;

  async function load() {
    const { helpModule, panelModule, stepModule, labelsModule, styles, stepStyles } =
      byId("hint").dataset;
    // Browsers remember that an import failed, so each new try needs an address of its own.
    const query = failures ? `?try=${failures}` : "";
    try {
      /** @type {[typeof import("./help.js"), typeof import("./hint-panel.js"), ...any[]]} */
      const [help, hints, step, labels] = await Promise.all([
        import(helpModule + query),
        import(panelModule + query),
        import(stepModule + query),
        import(labelsModule + query),
        loadStyles(styles + query),
        loadStyles(stepStyles + query),
      ]);
      panel = new hints.HintPanel(context, { ...step, ...labels });
      requests = help.makeHelp(context, panel);
    } catch {
      failures++;
    }
  }

  /**
   * One request runs at a time.
   * @param {string} name
   */
  async function request(name) {
    if (busy || !play.active) return;
    busy = true;
    status.wait(true);
    try {
      if (!requests) await load();
      if (!requests && !(await sync.catchUp())) return status.insist(text("helpNeedsNetwork"));
      if (!requests) await load();
      // A site that answers and lacks the modules was upgraded after this page was loaded.
      if (!requests) return status.insist(text("helpNeedsReload"));
      await requests[name]();
    } finally {
      busy = false;
      status.wait(false);
    }
  }

  return {
    /** Draws the hint's panel, and gives what the board should mark for it. */
    render() {
      panel?.render();
      return panel?.marks ?? null;
    },
    named: {
      check: () => request("check"),
      goBack: () => request("goBack"),
      hint: () => (panel?.hint ? panel.forward() : request("hint")),
      closeHint: () => (panel?.hint ? panel.back() : actions.refocus()),
    },
  };
}
