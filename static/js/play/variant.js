// Fits the play page to a variant, from the attempt's JSON. Only a variant's page has this script.
// It runs before main.js, which then finds only the keys that are left.
import { combinationsOf } from "../board/cages.js";
import { VariantGeometry } from "../board/variants.js";
import { all, byId, element, readJson, setText } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { gameId } from "./game-id.js";
import { variant } from "./page.js";

/** @import {Board} from "../board/board.js" */
/** @import {Shape} from "../board/variants.js" */

/** A longer list of combinations is set smaller, to fit two lines. */
const SHORT_LIST = 30;

/** @type {Shape} */
const shape = readJson("state");
const words = byId("guide").dataset;

class PlayedGeometry extends VariantGeometry {
  /** @param {Board} board */
  decorate(board) {
    super.decorate(board);
    if (!this.cages.length) return;
    const set = board.set.bind(board);
    board.set = (changes) => {
      set(changes);
      this.#showCombinations(board);
    };
  }

  /** @param {Board} board */
  #showCombinations({ state: { selected, digits } }) {
    const cage = this.cageAt[selected];
    const sets = cage ? combinationsOf(cage, digits).map((set) => set.join("")) : [];
    const list = sets.join(" ") || (words.none ?? "");
    setText(byId("cage-sum"), cage ? fillIn(words.sum, { sum: cage.sum }) : "");
    setText(byId("cage-sets"), cage ? list : "");
    byId("combinations").classList.toggle("long", list.length > SHORT_LIST);
    byId("combinations").classList.toggle("broken", !sets.length);
  }
}

if (shape.variant !== "classic") {
  variant.geometry = new PlayedGeometry(shape);
  variant.write = (digits) => gameId(shape, digits);
  Object.assign(byId("play").dataset, { variant: shape.variant, size: shape.size });
  setText(byId("rule"), byId("guide").getAttribute(`data-rule-${shape.variant}`) ?? "");
  byId("play").classList.toggle("small-grid", shape.size < 9);
  for (const key of all("[data-digit]").slice(shape.size)) key.remove();
  const field = { type: "hidden", name: "variant", value: shape.variant };
  byId("new-game").append(element("input", field));
}
