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
