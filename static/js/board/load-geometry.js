// Lets a page that shows any game fetch the variants' code only when its game is one.
import { CLASSIC } from "./geometry.js";

/** @param {{variant: string}} shape A variant's has all that `Shape` in variants.js lists. */
export async function loadGeometry(shape) {
  if (shape.variant === "classic") return CLASSIC;
  const { geometryOf } = await import("./variants.js");
  return geometryOf(/** @type {import("./variants.js").Shape} */ (shape));
}
