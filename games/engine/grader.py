"""Says how hard a puzzle is for a person."""

from random import Random

from games.engine import cover
from games.engine.effort import play_singles
from games.engine.levels import Grade, Tier
from games.engine.solver import solve

__all__ = ["Grade", "grade", "grade_proper"]

TRIAL_COST = 10_000


def grade(puzzle: str) -> Grade:
    """The puzzle's grade, the same every time. Raises BadPuzzle unless it has one solution."""
    solve(puzzle)
    return grade_proper(puzzle)


def grade_proper(puzzle: str) -> Grade:
    """Grade a puzzle that is already known to have exactly one solution."""
    stretch = play_singles(cover.load(puzzle), Random(puzzle))
    score = round(stretch.cost)
    if stretch.state:
        return Grade(score + TRIAL_COST, "trial", None)
    return Grade(score, "naked_single" if stretch.needs_naked else "hidden_single", Tier.SINGLES)
