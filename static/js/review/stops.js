// Turns the game as it was played, and the named steps to its end, into stops for the viewer.
import { text } from "../lib/text.js";
import { formatTime } from "../lib/time.js";
import { History } from "../play/history.js";

/** @import {Geometry} from "../board/geometry.js" */
/** @import {Game, GameStop, Stop, Walkthrough} from "./types.js" */

/** @param {string} grid */
const digitsOf = (grid) => [...grid].map(Number);

/**
 * The start, each change of the digits, each stall and mistake, and the end, in order.
 * @param {Game} game
 * @param {Geometry} geometry
 * @returns {GameStop[]}
 */
export function gameStops(game, geometry) {
  const answer = digitsOf(game.answer);
  const history = new History(game.puzzle, [], geometry);
  const blanks = geometry.cells.filter((cell) => !history.start.digits[cell]);
  const positions = [history.position];
  for (const move of game.moves) {
    history.apply(move);
    positions.push(history.position);
  }

  /** @param {number} cell */
  const nameOf = (cell) =>
    text("cell", { row: geometry.rowOf(cell) + 1, column: geometry.columnOf(cell) + 1 });

  /** @type {(ms: number, move: number, position?: Stop["position"]) => GameStop} */
  function stopAt(ms, move, position = positions[move]) {
    const filled = blanks.filter((cell) => position.digits[cell]);
    const wrong = filled.filter((cell) => position.digits[cell] !== answer[cell]);
    const right = filled.length - wrong.length;
    const when = text("progress", { time: formatTime(ms), right, total: blanks.length });
    return { ms, move, position, when, title: "", marks: { mistake: wrong } };
  }

  /** @type {(moment: Game["timeline"][number]) => GameStop} */
  function changeStop({ at_ms: ms, move }) {
    const stop = stopAt(ms, move);
    if (!move) return { ...stop, title: text("start"), reason: text("startHelp") };
    const { digits } = stop.position;
    const latest = blanks.filter((cell) => digits[cell] !== positions[move - 1].digits[cell]);
    const [cell] = latest;
    const title =
      latest.length === 1
        ? text(digits[cell] ? "entered" : "erased", { digit: digits[cell], cell: nameOf(cell) })
        : text("changed");
    return { ...stop, title, marks: { ...stop.marks, latest } };
  }

  /** @type {(mistake: Game["mistakes"][number], index: number) => GameStop} */
  function mistakeStop({ cell, digit, at_ms: ms, stood_ms: stoodMs, mended, move }, index) {
    const stop = stopAt(ms, move);
    const facts = { digit, answer: answer[cell], length: formatTime(stoodMs) };
    return {
      ...stop,
      id: `mistake-${index + 1}`,
      isKey: true,
      when: text("mistake", { time: formatTime(ms) }),
      title: text("entered", { digit, cell: nameOf(cell) }),
      reason: text(mended ? "mended" : "unmended", facts),
      marks: { ...stop.marks, latest: [cell] },
    };
  }

  /** @type {(stall: Game["stalls"][number], index: number) => GameStop} */
  function stallStop({ start_ms: ms, ms: length, move, grid, step }, index) {
    return {
      // The step brings the candidates that matter, which the player's notes would only crowd.
      ...stopAt(ms, move, { digits: digitsOf(grid) }),
      id: `stall-${index + 1}`,
      isKey: true,
      when: text("stall", { time: formatTime(ms), length: formatTime(length) }),
      title: step.title,
      step,
    };
  }

  const lastPosition = { ...history.position, digits: digitsOf(game.board) };
  const end = {
    ...stopAt(game.elapsed_ms, game.moves.length, lastPosition),
    title: text("end"),
    reason: game.board === game.answer ? "" : text("endHelp"),
  };
  const mistaken = new Set(game.mistakes.map(({ move }) => move));
  const stops = [
    ...game.timeline.filter(({ move }) => !mistaken.has(move)).map(changeStop),
    ...game.mistakes.map(mistakeStop),
    ...game.stalls.map(stallStop),
    end,
  ];
  // Sorting is stable, so a stall comes after the move that it follows.
  return stops.sort((one, other) => one.move - other.move);
}

/**
 * The named steps from a stop of the game, then the solved board.
 * @param {Walkthrough} walkthrough
 * @param {GameStop} from
 * @param {string} answer
 * @returns {Stop[]}
 */
export function stepStops({ wrong, steps }, from, answer) {
  /** @type {Stop[]} */
  const stops = steps.map(({ grid, notes, step }, index) => ({
    position: { digits: digitsOf(grid), notes },
    when: text("step", { number: index + 1, total: steps.length }),
    title: step.title,
    step,
    isKey: !step.technique?.endsWith("_single"),
  }));
  if (wrong.length) {
    stops.unshift({
      position: { digits: from.position.digits },
      when: from.when,
      title: text("cleared"),
      reason: text("clearedHelp"),
      marks: { mistake: wrong },
    });
  }
  const position = { digits: digitsOf(answer) };
  return [...stops, { position, when: "", title: text("solved"), reason: text("solvedHelp") }];
}
