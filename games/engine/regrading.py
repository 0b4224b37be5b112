"""Grades of stored games. Worker processes use this, so it must not import Django."""

from games.engine.geometry import geometry_of
from games.engine.grader import grade_proper
from games.engine.killer.grading import TIER_COSTS
from games.engine.levels import Grade, Tier
from games.engine.techniques import ALL_TECHNIQUES

# It comes at several tiers, by how many cells it leaves over, so the score tells which.
OF_ANY_TIER = "rule_of_45"


def grade_stored(game: tuple[str, str, str]) -> Grade:
    """Afresh, from a game's puzzle, variant and layout."""
    puzzle, variant, layout = game
    return grade_proper(puzzle, geometry_of(variant, layout))


def stored_grade(score: int, hardest: str) -> Grade:
    """The whole grade, from the two parts of it that a game stores."""
    if hardest == OF_ANY_TIER:
        return Grade(score, hardest, max(tier for tier in Tier if TIER_COSTS[tier] <= score))
    technique = ALL_TECHNIQUES.get(hardest)
    return Grade(score, hardest, technique.tier if technique else None)


def least_score_above(tier: Tier) -> int | None:
    """From this score up, `OF_ANY_TIER` is of a higher tier."""
    return min((TIER_COSTS[each] for each in Tier if each > tier), default=None)
