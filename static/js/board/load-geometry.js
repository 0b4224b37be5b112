// Lets a page that shows any game fetch the variants' code only when its game is one.
import { CLASSIC } from "./geometry.js";

/**
 * @param {import("./variants.js").Shape} shape
 * @param {HTMLElement} element From `parts/board.html`, with `for_variants`.
 */
export async function loadGeometry(shape, element) {
  if (shape.variant === "classic") return CLASSIC;
  /** @type {typeof import("./variants.js")} */
  const { geometryOf } = await import(element.dataset.variantsModule ?? "");
  return geometryOf(shape);
}
