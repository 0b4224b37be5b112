// Sets out a cell that has corner marks. A board fetches this when it first has a mark to show.

/** How many small digits fit side by side in a cell. */
const LINE_LENGTH = 5;

/**
 * Corner marks as a top and a bottom line. They take the four corners first, then the edges between.
 * @param {number[]} digits
 */
export function cornerText(digits) {
  const onTop = Math.max(2, Math.ceil(digits.length / 2));
  return [digits.slice(0, onTop), digits.slice(onTop)]
    .map((line) => {
      const slots = Array(LINE_LENGTH).fill(" ");
      const step = (LINE_LENGTH - 1) / Math.max(1, line.length - 1);
      line.forEach((digit, index) => (slots[Math.round(index * step)] = digit));
      return slots.join("");
    })
    .join("\n");
}

/**
 * Beside corner marks, notes leave the edges and stand in the middle, in one line or two.
 * @param {number[]} notes
 */
function middleLines(notes) {
  const half = Math.ceil(notes.length / 2);
  return notes.length > LINE_LENGTH ? [notes.slice(0, half), notes.slice(half)] : [notes];
}

/**
 * The spaces take no room. They keep the notes from being one number to voice control.
 * @param {number[]} notes
 */
export function middleText(notes) {
  return middleLines(notes)
    .map((line) => line.join(" "))
    .join("\n");
}

/**
 * Where the patch behind a highlighted note goes, among notes that stand in the middle.
 * @param {number[]} notes
 * @param {number} digit
 */
export function middlePosition(notes, digit) {
  const lines = middleLines(notes);
  const row = lines.findIndex((line) => line.includes(digit));
  const across = lines[row].indexOf(digit) - (lines[row].length - 1) / 2;
  const down = row - (lines.length - 1) / 2;
  return `calc(50% + ${across}ch) calc(50% + ${down * 0.85}em)`;
}

/** @param {number[]} notes */
export const isCrowded = (notes) => notes.length > LINE_LENGTH;
