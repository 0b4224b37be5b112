// Input through a text field in each cell. Fields bring up a phone's own keyboard, and are sent
// with their form. The cursor moves on as digits are typed.
import { digitIn } from "./drawing.js";
import { ARROWS } from "./keyboard.js";

/** @import {Board} from "./board.js" */

/** @param {Board} board */
export function fieldInput(board) {
  const { element, geometry, options, state } = board;
  const fields = [...element.querySelectorAll("input")];
  state.digits = fields.map(digitIn);

  fields.forEach((field, cell) => {
    // With the limit, a digit typed beside another would be dropped rather than replace it.
    field.removeAttribute("maxlength");
    board.listen(field, "focus", () => field.select());

    board.listen(field, "input", (event) => {
      const inserted = /** @type {InputEvent} */ (event).data ?? field.value;
      const typed = inserted.normalize("NFKC").slice(-1);
      // A zero, a dot or a space leaves the cell blank and moves on.
      const fillsCell = /^[0. ]$/.test(typed) || geometry.digits.includes(Number(typed));
      const characters = [...(fillsCell ? typed : field.value)];
      field.value = characters.filter((each) => geometry.digits.includes(Number(each))).pop() ?? "";
      board.set({ digits: fields.map(digitIn) });
      options.onDigit?.(state.digits[cell], false);
      if (fillsCell) fields[cell + 1]?.focus();
    });

    board.listen(field, "keydown", (event) => {
      const goesBack = event.key === "Backspace" && !field.value;
      const arrow = ARROWS[goesBack ? "ArrowLeft" : event.key];
      if (!arrow) return;
      event.preventDefault();
      const [down, right] = arrow;
      fields[cell + down * geometry.size + right]?.focus();
    });
  });
}
