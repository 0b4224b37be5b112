"""Makes games to order. The same variant, level, seed, rules and VERSION give the same game."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.blanking import groups_of
from games.engine.drafts import Drafts
from games.engine.errors import ImpossibleRules
from games.engine.geometry import CLASSIC, FIXED, Geometry
from games.engine.levels import RULES_OF, SYMMETRIES, LevelRules, Tier, level_of

# Raise it with any change that makes a seed give another game or score.
VERSION = 2

# Work is counted and not timed, so that a seed has the same outcome on every machine. A unit is
# roughly 0.1 ms. Cheap tries use few units, so a narrow rule gets all the tries that fit.
MAX_WORK = 16_000
# Rules that are known to give games get this many times the work, since a seed can be unlucky.
PATIENCE = 20
# No puzzle with fewer than 17 givens has just one solution.
MAX_BLANKS = 64
# The small grids need 4 and 8 givens. Without cages, any 9 by 9 grid needs eight different digits.
MAX_BLANKS_OF = {
    "classic": MAX_BLANKS,
    "4x4": 12,
    "6x6": 28,
    "diagonal": 73,
    "jigsaw": 73,
    "killer": 81,
}


@dataclass(frozen=True)
class GeneratedGame:
    seed: str
    level: str
    puzzle: str
    answer: str
    score: int
    hardest: str
    geometry: Geometry = CLASSIC


def new_seed() -> str:
    return secrets.token_hex(16)


def generate(
    level: str,
    seed: str,
    rules: Sequence[LevelRules] | None = None,
    patience: int = 1,
    variant: str = "classic",
) -> GeneratedGame:
    """A game with one solution that the level's techniques solve. May raise ImpossibleRules.

    `rules` are the variant's, by default those in RULES_OF.
    More `patience` only makes it search on for longer, so it changes no seed's game.
    """
    if variant not in RULES_OF:
        raise ValueError(f"There is no variant {variant!r}. They are {', '.join(RULES_OF)}.")
    rules = RULES_OF[variant] if rules is None else rules
    wanted = _rules_of(level, rules)
    _check_rules(wanted, variant)
    random = Random(f"{level}:{seed}" if variant == "classic" else f"{variant}:{level}:{seed}")
    drafts = Drafts(variant, wanted, random)
    puzzles = 0
    scores = []
    while drafts.work < MAX_WORK * patience:
        for draft in drafts.next_try():
            puzzles += 1
            if draft.tier is None or _belongs_lower(draft.tier, wanted, rules):
                continue
            grade = draft.grade()
            if wanted.admits(grade) and level_of(grade, rules) == level:
                if wanted.aims_at(grade.score):
                    found = draft.puzzle, draft.answer, grade.score, grade.hardest, draft.geometry
                    return GeneratedGame(seed, level, *found)
                scores.append(grade.score)
                if grade.score > wanted.min_score:
                    # It is too hard already, and the rest of this try has even fewer givens.
                    break
    raise _why_none(wanted, drafts.tries, puzzles, scores)


def _belongs_lower(tier: Tier, wanted: LevelRules, rules: Sequence[LevelRules]) -> bool:
    """Whether a lower level takes such a puzzle whatever its score, which spares scoring it."""
    lower = rules[: rules.index(wanted)]
    return any(tier <= level.tier and level.ceiling is None for level in lower)


def _rules_of(level: str, rules: Sequence[LevelRules]) -> LevelRules:
    by_name = {each.name: each for each in rules}
    if level not in by_name:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(by_name)}.")
    return by_name[level]


def _check_rules(rules: LevelRules, variant: str) -> None:
    if rules.symmetry not in SYMMETRIES:
        raise ImpossibleRules.because(rules.name, "unknown_symmetry", symmetry=rules.symmetry)
    if rules.blanks is not None:
        if not 1 <= rules.blanks <= MAX_BLANKS_OF[variant]:
            raise ImpossibleRules.because(rules.name, "blanks_range", most=MAX_BLANKS_OF[variant])
        groups = groups_of(rules.symmetry, FIXED.get(variant, CLASSIC).size)
        if rules.blanks % min(map(len, groups)):
            raise ImpossibleRules.because(rules.name, "odd_blanks")
    if rules.max_score is not None and rules.min_score > rules.max_score:
        raise ImpossibleRules.because(rules.name, "above_highest")
    if rules.ceiling is not None and rules.min_score > rules.ceiling:
        raise ImpossibleRules.because(rules.name, "above_ceiling")


def _why_none(rules: LevelRules, tries: int, puzzles: int, scores: list[int]) -> ImpossibleRules:
    because = ImpossibleRules.because
    if scores:
        return because(rules.name, "scores_missed", least=min(scores), most=max(scores))
    if puzzles:
        return because(rules.name, "other_levels", count=puzzles)
    if rules.blanks:
        return because(rules.name, "blanks_missed", count=tries, blanks=rules.blanks)
    return because(rules.name, "no_draft", count=tries)
