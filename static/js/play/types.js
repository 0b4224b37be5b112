// Types only: browsers never fetch this file.

/** @import {Stage, Step} from "../board/step.js" */
/** @import {Api} from "../lib/http.js" */

/**
 * @typedef {object} Change Sets the fields it names.
 * @property {number} cell
 * @property {number} [digit]
 * @property {number[]} [notes]
 * @property {number[]} [eliminated] What was taken out of the cell's automatic candidates.
 * @property {number[]} [corner]
 * @property {number} [colour] 0 for none, or 1 to 6.
 *
 * @typedef {"start" | "keep" | "back"} BranchStep It goes beside `changes`, which may be empty.
 *
 * @typedef {{changes?: Change[], branch?: BranchStep, undo?: true, redo?: true, restart?: true}} Act
 *
 * @typedef {Partial<Change> & Act} Move
 *
 * @typedef {Move & {t: number}} Entry A move in the log, with the game clock in milliseconds.
 *
 * @typedef {object} Command A call that waits in order with the moves.
 * @property {"pause" | "resume" | "finish" | "give-up"} call
 * @property {number} [at] When it happened, by the device's clock.
 * @property {number} [clock_ms] The game clock then. A finish has `finished_t` instead.
 * @property {string} [board]
 * @property {number} [finished_t]
 * @property {string} [late]
 *
 * @typedef {Entry | Command} Item
 *
 * @typedef {object} Position Never changed once made.
 * @property {number[]} digits
 * @property {number[][]} notes
 * @property {number[][]} eliminated
 * @property {number[][]} corner
 * @property {number[]} colour
 * @property {Position} [checkpoint] Where the branch began, while one is being tried.
 * @property {Position} [resumes] The checkpoint, if the move that led here went back to it.
 *
 * @typedef {object} Save What one tab has not sent yet.
 * @property {number} base How many of the server's moves the queue follows.
 * @property {Item[]} queue
 *
 * @typedef {{t: number, at: number}} Sighting The game's and the device's clock, with the board on show.
 *
 * @typedef {{own: number, ranked: number}} LateTimes The clock at a finish, and at its arrival.
 *
 * @typedef {object} Device
 * @property {() => boolean} [endedElsewhere] Whether another tab has left an end to send.
 * @property {Api} [api] A stand-in for the server.
 * @property {boolean} [isCopy] Whether the game was read from the device, and may be stale.
 * @property {string} [note] What the status line says until the first move.
 * @property {() => boolean} [keep] Stores the game, and says whether the device had room.
 * @property {() => void} [keepSettings]
 *
 * @typedef {object} Attempt The API's attempt.
 * @property {number | string} id
 * @property {string} game
 * @property {string} puzzle
 * @property {Entry[]} moves
 * @property {number} revision
 * @property {"playing" | "paused" | "solved" | "given_up"} status
 * @property {boolean} ranked
 * @property {string | null} [unranked_reason]
 * @property {string | null} unranked_message
 * @property {number} elapsed_ms
 * @property {number | null} [left_t] The clock when a device last said that it left the board.
 * @property {number} [idle_ms] How long ago the server last heard of play.
 * @property {number | null} [closes_t] The clock at its contest's time limit.
 * @property {boolean} [discarded]
 * @property {string} level
 * @property {string} variant
 * @property {string} [source]
 * @property {string | null} [contest] The code of the contest that it is played in.
 * @property {boolean} [relaxed]
 * @property {boolean} [pupil] Whether a pupil plays it, to whom the page never speaks of ranking.
 * @property {string} [answer] Only of a relaxed game or one from the stock.
 * @property {string | null} [daily_date]
 * @property {boolean} [helped] Whether the page gave help from the answer.
 * @property {number[]} [help_ms] The clock at each such help.
 *
 * @typedef {"" | "offline" | "signedOut"} SyncError
 *
 * @typedef {object} SyncListener
 * @property {() => void} changed The game may look different now.
 * @property {() => void} saved Moves were sent or failed to be, and the game looks the same.
 * @property {(times: LateTimes) => Promise<string | undefined>} late Gives "keep" or "pause",
 *   or nothing if the player cannot be asked yet.
 * @property {(detail: string) => void} refused
 *
 * @typedef {Step & {changes: Change[]}} Hint The API's hint.
 *
 * @typedef {object} Context The parts of the page that help and a branch work with.
 * @property {import("./play.js").Play} play
 * @property {import("./sync.js").Sync} sync
 * @property {import("./status.js").Status} status
 * @property {import("../board/board.js").Board} board
 * @property {import("./actions.js").Actions} actions
 * @property {() => void} changed
 *
 * @typedef {Stage & Pick<Step, "candidates">} Marks What help shows on the board.
 *
 * @typedef {object} Pen How the next tap writes.
 * @property {boolean} noting
 * @property {number | null} held In digit-first input, the digit in hand; 0 is the eraser.
 *
 * @typedef {Record<string, string | boolean>} Preferences By the API's names.
 */
