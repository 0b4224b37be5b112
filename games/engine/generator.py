"""Makes games to order. The same level, seed, rules and VERSION give the same game."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.blanking import blank_out
from games.engine.chance import random_answer
from games.engine.errors import ImpossibleRules
from games.engine.grader import Outline, grade_outline, outline
from games.engine.levels import DEFAULT_RULES, SYMMETRIES, LevelRules, Tier, level_of
from games.engine.techniques import TECHNIQUES

# Raise it with any change that makes a seed give another game or score.
VERSION = 2

# Work is counted and not timed, so that a seed has the same outcome on every machine. A unit is
# roughly 0.1 ms. Cheap tries use few units, so a narrow rule gets all the tries that fit.
MAX_WORK = 16_000
# Rules that are known to give games get this many times the work, since a seed can be unlucky.
PATIENCE = 20
_STEP_WORK = {Tier.SINGLES: 1, Tier.SUBSETS: 2, Tier.PATTERNS: 5, Tier.CHAINS: 12}
_SCORE_WORK = 15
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


def generate(
    level: str, seed: str, rules: Sequence[LevelRules] = DEFAULT_RULES, patience: int = 1
) -> GeneratedGame:
    """A game with one solution that the level's techniques solve. May raise ImpossibleRules.

    More `patience` only makes it search on for longer, so it changes no seed's game.
    """
    wanted = _rules_of(level, rules)
    _check_rules(wanted)
    random = Random(f"{level}:{seed}")
    work = tries = puzzles = 0
    scores = []
    while work < MAX_WORK * patience:
        tries += 1
        work += _blanking_work(wanted.blanks)
        answer = random_answer(random)
        puzzle = blank_out(answer, wanted.blanks, wanted.symmetry, random)
        if puzzle is None:
            continue
        puzzles += 1
        path = outline(puzzle, wanted.tier)
        work += _outline_work(path, wanted.tier)
        if path.tier is None or _belongs_lower(path.tier, wanted, rules):
            continue
        work += _SCORE_WORK
        grade = grade_outline(path)
        if wanted.admits(grade) and level_of(grade, rules) == level:
            if wanted.aims_at(grade.score):
                return GeneratedGame(seed, level, puzzle, answer, grade.score, grade.hardest)
            scores.append(grade.score)
    raise ImpossibleRules(level, _why_none(wanted, tries, puzzles, scores))


def _belongs_lower(tier: Tier, wanted: LevelRules, rules: Sequence[LevelRules]) -> bool:
    """Whether a lower level takes such a puzzle whatever its score, which spares scoring it."""
    lower = rules[: rules.index(wanted)]
    return any(tier <= level.tier and level.ceiling is None for level in lower)


def _blanking_work(blanks: int | None) -> int:
    """The first 45 blanks or so need no search, and each one after that needs more."""
    return min(max((blanks or MAX_BLANKS) - 41, 4), 16)


def _outline_work(path: Outline, highest: Tier) -> int:
    found = sum(_STEP_WORK[TECHNIQUES[step.technique].tier] for step in path.steps)
    return found + (_STEP_WORK[highest] if path.tier is None else 0)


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
    if rules.ceiling is not None and rules.min_score > rules.ceiling:
        raise ImpossibleRules(rules.name, "its lowest score is above its ceiling")


def _why_none(rules: LevelRules, tries: int, puzzles: int, scores: list[int]) -> str:
    if not puzzles:
        return f"none of {tries} tries reached {rules.blanks} blanks with one solution"
    if not scores:
        return f"all {puzzles} puzzles tried belong to other levels"
    return f"the puzzles tried scored {min(scores)} to {max(scores)}, and none was in its range"
