"""Finds and counts a puzzle's solutions by searching the exact cover."""

from collections.abc import Iterator
from itertools import islice

from games.engine.cover import Budget, cover_of, search
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import check_clashes, check_shape
from games.engine.killer import solving
from games.engine.layouts import check_cage_givens, check_geometry

# The guesses that a variant's puzzle may cost. Some layouts would take hours to decide.
MAX_GUESSES = 25_000


def count_solutions(puzzle: str, limit: int = 2, geometry: Geometry = CLASSIC) -> int:
    """How many solutions the puzzle has, counting no further than `limit`.

    Raises BadPuzzle for a faulty layout, or for one that it cannot decide.
    """
    check_geometry(geometry)
    check_shape(puzzle, geometry)
    cover = cover_of(geometry)
    state = cover.load(puzzle)
    if cover.has_clash(puzzle, state):
        return 0
    if geometry.cages:
        return len(solving.solutions(puzzle, geometry, limit))
    return sum(1 for _ in islice(_search(state, geometry), limit))


def solve(puzzle: str, geometry: Geometry = CLASSIC) -> str:
    """The puzzle's one answer. Raises BadPuzzle, with the cause, if there is not exactly one."""
    check_geometry(geometry)
    check_shape(puzzle, geometry)
    cover = cover_of(geometry)
    state = cover.load(puzzle)
    if geometry.cages or cover.has_clash(puzzle, state):
        check_clashes(puzzle, geometry)
        check_cage_givens(puzzle, geometry)
    if geometry.cages:
        found = solving.solutions(puzzle, geometry, 2)
    else:
        found = [cover.fill(puzzle, placed) for placed in islice(_search(state, geometry), 2)]
    if len(found) != 1:
        raise BadPuzzle("many_solutions" if found else "no_solution")
    return found[0]


def _search(state: int, geometry: Geometry) -> Iterator[int]:
    # No classic grid is known to need a long search, so those have no bound.
    budget = None if geometry.variant == "classic" else Budget(MAX_GUESSES)
    return search(state, cover_of(geometry), budget)
