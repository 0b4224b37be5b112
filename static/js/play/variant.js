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
const SHORT_LIST = 36;
/** Two lines of a small phone hold this many characters. */
const LONG_LIST = 72;

/** @type {Shape} */
const shape = readJson("state");
const words = byId("guide").dataset;

/**
 * Writes "15 = 6 + 9 or 7 + 8". A list that would not fit loses its spaces, and then its signs.
 * @param {number} sum
 * @param {number[][]} sets
 */
function describeSums(sum, sets) {
  if (!sets.length) return fillIn(words.none, { sum });
  /** @param {string} plus */
  function equation(plus) {
    const some = sets.map((set) => set.join(plus));
    const last = some.pop();
    return `${sum} = ${some.length ? fillIn(words.or, { some: some.join(", "), last }) : last}`;
  }
  if (equation(" + ").length <= SHORT_LIST) return equation(" + ");
  if (equation("+").length <= LONG_LIST) return equation("+");
  return fillIn(words.many, { sum, sets: sets.map((set) => set.join("")).join(" ") });
}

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
    const sets = cage ? combinationsOf(cage, digits) : [];
    const list = cage ? describeSums(cage.sum, sets) : "";
    setText(byId("combinations"), list);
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
