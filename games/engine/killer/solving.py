"""Finds a killer's solutions with the one search, which its sums prune."""

from itertools import islice

from games.engine.cover import CLASSIC_COVER
from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.killer.leftovers import REACH, leftovers
from games.engine.killer.pruning import Sums, cage_sums, leftover_sums
from games.engine.search import Budget, search

# A unit of work is one candidate looked at, and a pass over the sums costs some more besides.
MAX_WORK = 3_000_000
_PASS_WORK = 400


def solutions(puzzle: str, geometry: Geometry, limit: int) -> list[str]:
    """Up to `limit` answers of a puzzle whose givens do not clash in a unit.

    Raises BadPuzzle if that takes more than MAX_WORK.
    """
    known = (
        each
        for grid in (BLANK * len(puzzle), puzzle)
        for tier in REACH
        for each in leftovers(grid, geometry.cages, tier)
    )
    sums = Sums(cage_sums(geometry) + leftover_sums(known))
    budget = Budget(MAX_WORK)

    def prune(state: int, placed: int) -> int:
        before = sums.looked_at
        state = sums.prune(state, CLASSIC_COVER.fill(puzzle, placed))
        budget.spend(_PASS_WORK + sums.looked_at - before)
        return state

    found = search(CLASSIC_COVER.load(puzzle), CLASSIC_COVER, budget=budget, prune=prune)
    return [CLASSIC_COVER.fill(puzzle, placed) for placed in islice(found, limit)]
