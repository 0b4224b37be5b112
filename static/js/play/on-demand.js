// A first move needs no help, branch or tools for marks, so each is fetched when it is first wanted.
import { byId, setShown } from "../lib/dom.js";
import { loadModule } from "../lib/load.js";
import { text } from "../lib/text.js";
import { fillLazyPanels } from "./lazy-panels.js";
import { preferences } from "./preferences.js";

/** @import {Branch} from "./branch.js" */
/** @import {HintPanel} from "./hint-panel.js" */
/** @import {Pencil, PencilContext} from "./pencil.js" */
/** @import {Context} from "./types.js" */

/**
 * What labels rows and columns, once the setting or a hint has asked for it.
 * @type {typeof import("../board/labels.js") | undefined}
 */
export let labels;

export const fetchLabels = async () => (labels ??= await loadModule(text("labelsModule")));

/** @param {Context} context */
export function helpOnDemand(context) {
  const { play, sync, status, actions } = context;
  /** @type {HintPanel | undefined} */
  let panel;
  /** @type {Record<string, () => Promise<void>> | undefined} */
  let requests;
  let busy = false;

  async function fetchPanel() {
    if (panel || !(await fillLazyPanels())) return panel;
    const { helpModule, panelModule, stepModule, styles, stepStyles } = byId("hint").dataset;
    /** @type {[typeof import("./help.js")?, typeof import("./hint-panel.js")?, ...any[]]} */
    const [help, hints, step] = await Promise.all([
      loadModule(helpModule),
      loadModule(panelModule, styles),
      loadModule(stepModule, stepStyles),
      fetchLabels(),
    ]);
    if (!help || !hints || !step || !labels) return undefined;
    panel ??= new hints.HintPanel(context, step);
    requests = help.makeHelp(context, panel);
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
      const own = play.attempt.answer ? await loadModule(text("answerHelpModule")) : undefined;
      if (own) return await own.helpFromAnswer(name, context, fetchPanel);
      if (name === "reveal") return status.insist(text("helpNeedsReload"));
      await fetchPanel();
      if (!requests && !(await sync.catchUp())) return status.insist(text("helpNeedsNetwork"));
      await fetchPanel();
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

/** @param {Context} context */
export function branchOnDemand(context) {
  /** @type {Branch | undefined} */
  let branch;

  async function load() {
    const { module, styles } = byId("branch").dataset;
    /** @type {typeof import("./branch.js") | undefined} */
    const loaded = await loadModule(module, styles);
    if (loaded && !branch) (branch = new loaded.Branch(context)).render();
  }

  return {
    render() {
      if (branch) branch.render();
      else if (context.play.history.position.checkpoint) load();
    },
    async start() {
      const { log } = context.play;
      await load();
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

/**
 * Fetches the tools if the setting asks for them. After a failure, the next call tries again.
 * @param {PencilContext} context
 */
export async function fetchPencil(context) {
  if (!preferences.marks) return setShown(byId("pencil"), false);
  const { module, styles, failure = "" } = byId("pencil").dataset;
  const { marksModule, marksStyles } = context.board.element.dataset;
  // What draws marks comes along, in case the network goes before the first one is made.
  /** @type {[unknown, typeof import("./pencil.js")?]} */
  const [marks, tools] = await Promise.all([
    loadModule(marksModule, marksStyles),
    loadModule(module, styles),
  ]);
  if (!marks || !tools) return context.status.insist(failure);
  if (pencil) return;
  pencil = new tools.Pencil(context);
  context.changed();
}
