// Writes a position with its layout, as a game ID of Simon Tatham's Solo: see docs/files.md.

/** @import {Shape} from "../board/variants.js" */

/**
 * The letter for a run of 1 to 26.
 * @param {number} length
 */
const letter = (length) => String.fromCharCode("a".charCodeAt(0) + length - 1);

/**
 * A letter stands for a run of blanks, and `_` parts two numbers.
 * @param {number[]} numbers
 */
function writeNumbers(numbers) {
  const runs = numbers.map((number) => (number ? `<${number}>` : ".")).join("");
  return runs
    .replace(/\.{1,26}/g, (blanks) => letter(blanks.length))
    .replaceAll("><", "_")
    .replace(/[<>]/g, "");
}

/**
 * The inner edges row by row and then column by column, as runs of open ones that end in a wall.
 * @param {unknown[]} owners Each cell's region or cage.
 * @param {number} size
 */
function writeWalls(owners, size) {
  let edges = "";
  for (const [between, along] of [
    [size, 1],
    [1, size],
  ]) {
    for (let line = 0; line < size; line++) {
      for (let place = 1; place < size; place++) {
        const cell = line * between + place * along;
        edges += owners[cell] === owners[cell - along] ? "." : "|";
      }
    }
  }
  return `${edges}|`.replace(/\.{0,25}\||\.{25}/g, (run) => {
    if (!run.endsWith("|")) return "z";
    return run.length > 1 ? letter(run.length - 1) : "_";
  });
}

/**
 * Gives nothing for a variant whose digits say all.
 * @param {Shape} shape
 * @param {number[]} digits
 */
export function gameId({ variant, size, regions, cages }, digits) {
  const givens = writeNumbers(digits);
  if (variant === "diagonal") return `3x3x:${givens}`;
  if (variant === "jigsaw") return `${size}j:${givens},${writeWalls([...regions], size)}`;
  if (variant !== "killer") return undefined;
  const owners = digits.map((_, cell) => cages.find(({ cells }) => cells.includes(cell)));
  const sums = owners.map((cage, cell) => (cage && owners.indexOf(cage) === cell ? cage.sum : 0));
  return `3x3k:${givens},${writeWalls(owners, size)},${writeNumbers(sums)}`;
}
