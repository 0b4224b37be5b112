"""Makes games to order. The same level, seed, rules and VERSION give the same game."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.blanking import blank_out
from games.engine.chance import random_answer
from games.engine.errors import ImpossibleRules
from games.engine.grader import grade_proper
from games.engine.levels import DEFAULT_RULES, SYMMETRIES, LevelRules, level_of

# Raise it with any change that makes a seed give another game or score.
VERSION = 2

# A count and not a time, so that a seed has the same outcome on every machine.
MAX_TRIES = 400
# No puzzle with fewer than 17 givens has just one solution.
MAX_BLANKS = 64


@dataclass(frozen=True)
class GeneratedGame:
    seed: str
    level: str
    puzzle: str
    answer: str
    score: int
    hardest: str


def new_seed() -> str:
    return secrets.token_hex(16)


def generate(level: str, seed: str, rules: Sequence[LevelRules] = DEFAULT_RULES) -> GeneratedGame:
    """A game with exactly one solution that grades as `level`. May raise ImpossibleRules."""
    wanted = _rules_of(level, rules)
    _check_rules(wanted)
    random = Random(f"{level}:{seed}")
    misses = []
    for _ in range(MAX_TRIES):
        answer = random_answer(random)
        puzzle = blank_out(answer, wanted.blanks, wanted.symmetry, random)
        if puzzle is None:
            continue
        grade = grade_proper(puzzle)
        if wanted.admits(grade) and level_of(grade, rules) == level and wanted.aims_at(grade.score):
            return GeneratedGame(seed, level, puzzle, answer, grade.score, grade.hardest)
        misses.append(grade)
    scores = [grade.score for grade in misses if level_of(grade, rules) == level]
    raise ImpossibleRules(level, _why_none(wanted, len(misses), scores))


def _rules_of(level: str, rules: Sequence[LevelRules]) -> LevelRules:
    by_name = {each.name: each for each in rules}
    if level not in by_name:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(by_name)}.")
    return by_name[level]


def _check_rules(rules: LevelRules) -> None:
    if rules.symmetry not in SYMMETRIES:
        raise ImpossibleRules(rules.name, f"there is no symmetry {rules.symmetry!r}")
    if rules.blanks is not None and not 1 <= rules.blanks <= MAX_BLANKS:
        raise ImpossibleRules(rules.name, f"a puzzle has 1 to {MAX_BLANKS} blanks")
    if rules.max_score is not None and rules.min_score > rules.max_score:
        raise ImpossibleRules(rules.name, "its lowest score is above its highest")


def _why_none(rules: LevelRules, graded: int, scores: list[int]) -> str:
    if not graded:
        return f"none of {MAX_TRIES} tries reached {rules.blanks} blanks with one solution"
    if not scores:
        return f"all {graded} puzzles tried belong to other levels"
    return f"the puzzles tried scored {min(scores)} to {max(scores)}, and none was in its range"
