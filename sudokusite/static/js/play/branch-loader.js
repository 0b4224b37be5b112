// Few games have a branch, so its module and styles are fetched when one is begun or found open.
import { byId } from "./page.js";

/** @import {Branch} from "./branch.js" */
/** @import {BranchContext} from "./types.js" */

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
