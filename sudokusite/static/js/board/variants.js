// The geometry of any variant, from the fields that the API gives. Classic play never fetches this.
import { CLASSIC, Geometry } from "./geometry.js";

/**
 * @typedef {{sum: number, cells: number[]}} Cage
 * @typedef {{variant: string, size: number, regions: string, cages: Cage[]}} Shape
 */

/** @param {Shape} shape */
export function geometryOf({ variant, size, regions, cages }) {
  if (variant === "classic") return CLASSIC;
  const steps = [...Array(size).keys()];
  const diagonals = [steps.map((at) => at * (size + 1)), steps.map((at) => (at + 1) * (size - 1))];
  const more = variant === "diagonal" ? diagonals : cages.map(({ cells }) => cells);
  return new Geometry(size, [...regions].map(Number), more);
}
