"""The rules that sort puzzles into levels and steer the generator."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

LEVELS = ("easy", "medium", "hard", "expert", "master")
SYMMETRIES = ("none", "rotational", "mirror", "diagonal")
TRIAL_COST = 10_000
TRIAL_COST_PER_BLANK = 200


class Tier(IntEnum):
    """A family of techniques. Each tier allows those below it too."""

    SINGLES = 0
    SUBSETS = 1
    PATTERNS = 2
    CHAINS = 3


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is. `tier` is None where the named techniques do not solve it."""

    score: int
    hardest: str
    tier: Tier | None


def trial_grade(blanks: int) -> Grade:
    """Where the techniques get stuck there is no path to price, so the blanks left count."""
    return Grade(TRIAL_COST + TRIAL_COST_PER_BLANK * blanks, "trial", None)


@dataclass(frozen=True)
class LevelRules:
    """`tier` and `ceiling` decide which puzzles belong; the rest only steers the generator."""

    name: str
    blanks: int | None  # None: as many as possible
    tier: Tier
    ceiling: int | None
    min_score: int
    max_score: int | None
    symmetry: str

    def admits(self, grade: Grade) -> bool:
        if grade.tier is None or grade.tier > self.tier:
            return False
        return self.ceiling is None or grade.score <= self.ceiling

    def aims_at(self, score: int) -> bool:
        return self.min_score <= score and (self.max_score is None or score <= self.max_score)


DEFAULT_RULES = (
    # name, blanks, tier, ceiling, min_score, max_score, symmetry
    LevelRules("easy", 44, Tier.SINGLES, 135, 0, 119, "none"),
    LevelRules("medium", 52, Tier.SINGLES, None, 150, 450, "none"),
    LevelRules("hard", None, Tier.SUBSETS, None, 500, 799, "none"),
    LevelRules("expert", None, Tier.PATTERNS, None, 800, 1399, "none"),
    LevelRules("master", None, Tier.CHAINS, None, 1400, None, "none"),
)
# Harder diagonal and jigsaw games have fewer givens than classic ones, so their singles cost more.
_SPARSE_RULES = (
    LevelRules("easy", 44, Tier.SINGLES, 135, 0, 119, "none"),
    LevelRules("medium", 52, Tier.SINGLES, None, 150, 450, "none"),
    LevelRules("hard", None, Tier.SUBSETS, None, 500, 1049, "none"),
    LevelRules("expert", None, Tier.PATTERNS, None, 1050, 1999, "none"),
    LevelRules("master", None, Tier.CHAINS, None, 2000, None, "none"),
)
# Each variant's scores are on a scale of their own: a smaller grid has less to search.
RULES_OF: dict[str, tuple[LevelRules, ...]] = {
    "classic": DEFAULT_RULES,
    "4x4": (LevelRules("easy", 8, Tier.SINGLES, None, 0, None, "none"),),
    "6x6": (
        LevelRules("easy", 18, Tier.SINGLES, 30, 0, 24, "none"),
        LevelRules("medium", 24, Tier.SINGLES, None, 35, 99, "none"),
        # Few small grids need more than singles, and nearly all of those need a pattern.
        LevelRules("hard", None, Tier.PATTERNS, None, 100, None, "none"),
    ),
    "diagonal": _SPARSE_RULES,
    "jigsaw": _SPARSE_RULES,
    "killer": (
        LevelRules("easy", 72, Tier.SINGLES, None, 0, 999, "none"),
        LevelRules("medium", None, Tier.SUBSETS, None, 1000, 1999, "none"),
        LevelRules("hard", None, Tier.PATTERNS, None, 2000, None, "none"),
    ),
}
LEVELS_OF = {variant: LEVELS[: len(rules)] for variant, rules in RULES_OF.items()}


def level_of(grade: Grade, rules: Sequence[LevelRules] = DEFAULT_RULES) -> str:
    """The lowest level that admits the grade, else the top one. `rules` are in rising order."""
    return next((level for level in rules if level.admits(grade)), rules[-1]).name
