"""Makes games that need a chosen technique.

A puzzle needs a technique if its solving path uses it, since the path turns to a technique only
when all easier ones are stuck.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from random import Random

from games.engine.blanking import blank_out
from games.engine.chance import random_answer, shuffled
from games.engine.generator import GeneratedGame
from games.engine.geometry import CLASSIC
from games.engine.grader import grade_proper
from games.engine.grid import BLANK, DIGITS
from games.engine.killer.teaching import practice_killer
from games.engine.levels import DEFAULT_RULES, RULES_OF, LevelRules, level_of
from games.engine.solver import solve
from games.engine.techniques import ALL_TECHNIQUES, TECHNIQUES, cages

PUZZLE_LIST = "practice_puzzles.json"
# The techniques that are often enough a random puzzle's hardest to be worth waiting for.
COMMON = frozenset(
    {
        "hidden_single",
        "naked_single",
        "pointing",
        "naked_pair",
        "skyscraper",
        "xy_wing",
        "xy_chain",
        "alternating_chain",
    }
)
# Counts and not times, so that a seed has the same outcome on every machine.
FRESH_TRIES = 40
SHUFFLES = 5
BEGINNERS_BLANKS = {"hidden_single": 44, "naked_single": 52}


def practice_game(
    technique: str, seed: str, rules: Sequence[LevelRules] = DEFAULT_RULES
) -> GeneratedGame:
    """A game whose hardest technique is this one. The same seed gives the same game."""
    if technique in cages.NAMES:
        return practice_killer(
            technique, seed, RULES_OF["killer"] if rules is DEFAULT_RULES else rules
        )
    if technique not in TECHNIQUES:
        raise ValueError(f"There is no technique {technique!r}.")
    for puzzle in _puzzles_to_try(technique, Random(f"{technique}:{seed}")):
        grade = grade_proper(puzzle, CLASSIC)
        if grade.hardest == technique:
            level = level_of(grade, rules)
            return GeneratedGame(
                seed, level, puzzle, solve(puzzle), grade.score, technique, CLASSIC
            )
    raise LookupError(f"No puzzle in {PUZZLE_LIST} needs {technique}: the list is out of date.")


def variant_needing(technique: str) -> str:
    """The variant in which the technique is taught and practised."""
    return "killer" if technique in cages.NAMES else "classic"


def first_level(technique: str, rules: Sequence[LevelRules]) -> str:
    """The lowest level whose games may need the technique."""
    tier = ALL_TECHNIQUES[technique].tier
    return next((level for level in rules if level.tier >= tier), rules[-1]).name


@cache
def listed_puzzles() -> dict[str, list[str]]:
    """For each technique, puzzles whose hardest it is, as `practice_search` found them."""
    text = files("games.engine").joinpath(PUZZLE_LIST).read_text("ascii")
    return dict(json.loads(text))


def random_puzzle(random: Random, blanks: int | None = None) -> str:
    """A puzzle with that many blanks, or with as many as possible."""
    while True:
        if puzzle := blank_out(random_answer(random, CLASSIC), blanks, "none", random, CLASSIC):
            return puzzle


def disguise(puzzle: str, random: Random) -> str:
    """The same logic in one of over a trillion other looks."""
    sources, digits = random_look(random)
    return "".join(digits[puzzle[cell]] for cell in sources)


def random_look(random: Random) -> tuple[list[int], dict[str, str]]:
    """A symmetry of the grid: the cell that each cell is copied from, and each digit's new name."""
    rows, columns = _shuffled_lines(random), _shuffled_lines(random)
    down, across = shuffled((9, 1), random)
    digits = dict(zip(BLANK + DIGITS, [BLANK, *shuffled(DIGITS, random)], strict=True))
    return [down * row + across * column for row in rows for column in columns], digits


def _shuffled_lines(random: Random) -> list[int]:
    bands = shuffled((0, 3, 6), random)
    return [band + line for band in bands for line in shuffled(range(3), random)]


def _puzzles_to_try(technique: str, random: Random) -> Iterator[str]:
    if technique in COMMON:
        for _ in range(FRESH_TRIES):
            yield random_puzzle(random, BEGINNERS_BLANKS.get(technique))
    # A shuffle changes which step is found first, and so now and then what is needed later.
    for puzzle in shuffled(listed_puzzles()[technique], random) * SHUFFLES:
        yield disguise(puzzle, random)
