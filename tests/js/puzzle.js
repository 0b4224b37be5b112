export const ANSWER =
  "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
/** The answer without its top three rows. */
export const PUZZLE = "0".repeat(27) + ANSWER.slice(27);

export const attemptWith = (fields = {}) => ({
  id: 1,
  game: "abc",
  puzzle: PUZZLE,
  moves: [],
  revision: 0,
  status: "playing",
  ranked: true,
  elapsed_ms: 0,
  ...fields,
});
