/** @type {Record<string, string>} */
const PLAIN = {
  "?": "keys",
  backspace: "erase",
  delete: "erase",
  escape: "closeHint",
  h: "hint",
  n: "notes",
  p: "pause",
  r: "redo",
  u: "undo",
};
/** @type {Record<string, number[]>} */
const STEPS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };

/** A letter of another script than Latin, or a key that an input method holds back. */
const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]|^process$|^unidentified$/u;

/**
 * A Latin layout names its own letters, wherever it puts them. On any other, a key stands for the
 * Latin letter that is printed on it too.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  const name = key.normalize("NFKC").toLowerCase();
  // Arabic layouts mirror the question mark, and Cyrillic ones put a comma in its place.
  if (code === "Slash" && shiftKey && ["؟", ","].includes(name)) return "?";
  return NOT_LATIN.test(name) && /^Key[A-Z]$/.test(code) ? code.slice(-1).toLowerCase() : name;
}

/**
 * What a key press means, on any keyboard layout.
 * @param {KeyboardEvent} event @param {number} cell The selected cell.
 * @returns {{action?: string, digit?: number, note?: boolean, cell?: number, press?: true} | null}
 */
export function readKey(event, cell) {
  const key = nameOf(event);
  const column = cell % 9;
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y")
      return { action: key === "y" || event.shiftKey ? "redo" : "undo" };
    return key === "home" || key === "end" ? { cell: key === "home" ? 0 : 80 } : null;
  }
  const typed = /^\d$/.test(key);
  const [, kind, printed] = event.code.match(/^(Digit|Numpad)(\d)$/) ?? [];
  if (typed || kind) {
    const digit = Number(typed ? key : printed);
    // AZERTY needs Shift to type a digit. On the numpad, Windows hides Shift and sends End or so.
    const note = kind === "Numpad" ? event.shiftKey || !typed : event.shiftKey && !typed;
    return digit ? { digit, note } : { action: "erase" };
  }
  if (key in STEPS) {
    const [down, right] = STEPS[key];
    return { cell: ((cell - column + down * 9 + 81) % 81) + ((column + right + 9) % 9) };
  }
  if (key === "home" || key === "end") return { cell: cell - column + (key === "end" ? 8 : 0) };
  if (key === "enter" || key === " ") return { press: true };
  return key in PLAIN ? { action: PLAIN[key] } : null;
}
