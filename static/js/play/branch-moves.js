// A branch is three moves of the log, so it is saved, undone and merged like any other play.
import { changesBetween } from "./history.js";

/** @import {History} from "./history.js" */
/** @import {BranchStep, Move, Position} from "./types.js" */

/**
 * The move for this step, or null if it does not apply: one branch is open at a time.
 * @type {(history: History, branch: BranchStep) => Move | null}
 */
export function branchMove({ position }, branch) {
  const { checkpoint } = position;
  if (!checkpoint) return branch === "start" ? { changes: [], branch } : null;
  if (branch === "start") return null;
  return { changes: branch === "back" ? changesBetween(position, checkpoint) : [], branch };
}

/**
 * The moves that open a branch where it was asked for. On a slow network the player may have played
 * on while this module was on its way, so those moves are taken back and made again inside it.
 * @param {History} asked The game when the branch was asked for.
 * @param {History} history The game now.
 * @returns {Move[]}
 */
export function openingMoves(asked, history) {
  const then = [...asked.past, asked.position];
  const now = [...history.past, history.position];
  const firstNew = now.findIndex(
    (position, index) => !then[index] || changesBetween(then[index], position).length,
  );
  const since = firstNew < 0 ? [] : now.slice(firstNew);
  const again = since.map((after, index) => changesBetween(now[firstNew + index - 1], after));
  return [
    ...since.map(() => /** @type {Move} */ ({ undo: true })),
    { changes: [], branch: "start" },
    ...again.filter((changes) => changes.length).map((changes) => ({ changes })),
  ];
}

/**
 * The cells whose digit came after the checkpoint.
 * @param {Position} position
 */
export function triedCells({ digits, checkpoint }) {
  if (!checkpoint) return [];
  return [...digits.keys()].filter(
    (cell) => digits[cell] && digits[cell] !== checkpoint.digits[cell],
  );
}

/**
 * The cell of the open branch's first digit, which is the guess that the rest followed from.
 * @param {History} history
 */
export function firstTried({ past, position }) {
  const first = [...past, position].find(
    (each) => each.checkpoint === position.checkpoint && triedCells(each).length,
  );
  return first && triedCells(first)[0];
}
