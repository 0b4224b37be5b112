// The shapes that the review's modules share. Only `tsc` reads this file.

/** @import {BoardState} from "../board/state.js" */
/** @import {Step} from "../board/step.js" */
/** @import {Entry} from "../play/types.js" */

/**
 * What the page holds of the game and its review.
 * @typedef {object} Game
 * @property {string} puzzle
 * @property {import("../board/variants.js").Shape} shape
 * @property {string} answer
 * @property {string} board The last one.
 * @property {number} elapsed_ms
 * @property {Entry[]} moves
 * @property {{at_ms: number, move: number}[]} timeline
 * @property {{start_ms: number, ms: number, move: number, grid: string, step: Step}[]} stalls
 * @property {Mistake[]} mistakes
 *
 * @typedef {object} Mistake
 * @property {number} cell
 * @property {number} digit
 * @property {number} at_ms
 * @property {number} stood_ms
 * @property {boolean} mended
 * @property {number} move
 *
 * @typedef {object} Walkthrough
 * @property {number[]} wrong
 * @property {{grid: string, notes: number[][], step: Step}[]} steps
 */

/**
 * One thing that the viewer can show: a position, and what to say about it.
 * @typedef {object} Stop
 * @property {Partial<BoardState> & {digits: number[]}} position
 * @property {string} when The line above the title.
 * @property {string} title
 * @property {string} [reason] What to say where there is no step to say it.
 * @property {Step} [step] Drawn on the board.
 * @property {Record<string, number[]>} [marks]
 * @property {boolean} [isKey] A stall, a mistake, or a step that is more than a single.
 */

/**
 * A stop in the game as it was played, after `move` moves. A stall or a mistake has an `id`.
 * @typedef {Stop & {ms: number, move: number, id?: string}} GameStop
 */
