"""Finds and counts a puzzle's solutions by searching the exact cover."""

from collections.abc import Iterator
from itertools import islice

from games.engine.cover import cover_of
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import check_clashes, check_shape
from games.engine.killer import pruning
from games.engine.layouts import check_cage_givens, check_geometry
from games.engine.search import PATIENCE, Budget, Settle, search

__all__ = ["PATIENCE", "count_solutions", "search", "solve"]

# The guesses that a variant's puzzle may cost. Some layouts would take hours to decide.
MOST_GUESSES = 25_000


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
    return sum(1 for _ in _solutions(puzzle, state, geometry, limit))


def solve(puzzle: str, geometry: Geometry = CLASSIC) -> str:
    """The puzzle's one answer. Raises BadPuzzle, with the cause, if there is not exactly one."""
    check_geometry(geometry)
    check_shape(puzzle, geometry)
    cover = cover_of(geometry)
    state = cover.load(puzzle)
    if geometry.cages or cover.has_clash(puzzle, state):
        check_clashes(puzzle, geometry)
        check_cage_givens(puzzle, geometry)
    found = list(_solutions(puzzle, state, geometry, 2))
    if len(found) != 1:
        raise BadPuzzle("many_solutions" if found else "no_solution")
    return cover.fill(puzzle, found[0])


def _solutions(puzzle: str, state: int, geometry: Geometry, limit: int) -> Iterator[int]:
    cover = cover_of(geometry)
    if geometry.cages:
        # A sum that cannot be made says where the trouble is, so that is worth heeding at once.
        found = search(state, cover, _settle_cages(geometry), pruning.given_bits(puzzle), 0)
    elif geometry.variant == "classic":
        # No classic grid is known to need a long search, so it has no bound.
        found = search(state, cover)
    else:
        found = search(state, cover, Budget(MOST_GUESSES).meter(cover.settle))
    return islice(found, limit)


def _settle_cages(geometry: Geometry) -> Settle:
    pruner = pruning.Pruner(geometry)

    def settle(state: int, placed: int) -> tuple[int, int, int]:
        if pruner.work > pruning.MAX_WORK:
            raise BadPuzzle("undecided")
        return pruner.settle(state, placed)

    return settle
