// A first move needs no help, branch or tools for marks, so each is fetched when it is first wanted.
// The three loaders share a file, which is a smaller download than three.
import { byId, fetchModule, setShown, text } from "./page.js";
import { preferences } from "./settings.js";

/** @import {Board} from "../board/board.js" */
/** @import {Branch} from "./branch.js" */
/** @import {HintPanel} from "./hint-panel.js" */
/** @import {Pencil, PencilContext} from "./pencil.js" */
/** @import {BranchContext, HelpContext} from "./types.js" */

/** @param {string} href */
function loadStyles(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}

/** Fills in the hint's panel, the list of keys and their words. Says whether that worked. */
export async function fetchRareParts() {
  /** @type {typeof import("./rare-parts.js") | undefined} */
  const loaded = await fetchModule("rarePartsModule");
  return loaded?.fillRareParts();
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
    if (!(await fetchRareParts())) return;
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

  async function fetchPanel() {
    if (!panel) await load();
    return panel;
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
      /** @type {typeof import("./answer-help.js") | undefined} */
      const own = play.attempt.answer ? await fetchModule("answerHelpModule") : undefined;
      if (own) return await own.helpFromAnswer(name, context, fetchPanel);
      if (name === "reveal") return status.insist(text("helpNeedsReload"));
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
      reveal: () => request("reveal"),
      hint: () => (panel?.hint ? panel.forward() : request("hint")),
      closeHint() {
        if (panel?.hint) return panel.back();
        if (pencil?.tool) pencil.toggle(pencil.tool);
        actions.refocus();
      },
    },
  };
}

/** @param {BranchContext} context */
export function branchOnDemand(context) {
  /** @type {Branch | undefined} */
  let branch;
  /** @type {Promise<void> | undefined} */
  let loading;
  let failures = 0;

  async function load() {
    const { module, styles } = byId("branch").dataset;
    const query = failures ? `?try=${failures}` : "";
    try {
      /** @type {typeof import("./branch.js")} */
      const loaded = await import(module + query);
      await loaded.addStyles(styles + query);
      branch = new loaded.Branch(context);
      branch.render();
    } catch {
      failures++;
      loading = undefined;
    }
  }

  return {
    render() {
      if (branch) branch.render();
      else if (context.play.history.position.checkpoint) loading ??= load();
    },
    async start() {
      const { log } = context.play;
      await (loading ??= load());
      if (branch) branch.start(log);
      else context.status.insist(byId("branch-count").dataset.failed ?? "");
    },
  };
}

/**
 * The tools, once they have come.
 * @type {Pencil | undefined}
 */
export let pencil;
/** @type {Promise<void> | undefined} */
let loadingPencil;
let pencilFailures = 0;

/** @param {PencilContext} context */
async function loadPencil(context) {
  const { module, failure = "" } = byId("pencil").dataset;
  // Browsers remember that an import failed, so each new try needs an address of its own.
  const query = pencilFailures ? `?try=${pencilFailures}` : "";
  try {
    /** @type {typeof import("./pencil.js")} */
    const { Pencil, fetchStyles } = await import(module + query);
    await fetchStyles(query);
    pencil = new Pencil(context);
    context.changed();
  } catch {
    pencilFailures++;
    loadingPencil = undefined;
    context.status.insist(failure);
  }
}

/**
 * Fetches the tools if the setting asks for them. After a failure, the next call tries again.
 * @param {PencilContext} context
 */
export async function fetchPencil(context) {
  if (preferences.marks) await (loadingPencil ??= loadPencil(context));
  else setShown(byId("pencil"), false);
}
