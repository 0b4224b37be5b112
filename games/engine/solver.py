"""Finds and counts a puzzle's solutions by searching the exact cover."""

from collections.abc import Iterator
from itertools import islice

from games.engine import cover
from games.engine.errors import BadPuzzle
from games.engine.grid import check_clashes, check_shape


def count_solutions(puzzle: str, limit: int = 2) -> int:
    """How many solutions the puzzle has, counting no further than `limit`."""
    check_shape(puzzle)
    state = cover.load(puzzle)
    if cover.has_clash(puzzle, state):
        return 0
    return sum(1 for _ in islice(search(state), limit))


def solve(puzzle: str) -> str:
    """The puzzle's one answer. Raises BadPuzzle, with the cause, if there is not exactly one."""
    check_shape(puzzle)
    state = cover.load(puzzle)
    if cover.has_clash(puzzle, state):
        check_clashes(puzzle)
    found = list(islice(search(state), 2))
    if len(found) != 1:
        raise BadPuzzle("many_solutions" if found else "no_solution")
    return cover.fill(puzzle, found[0])


def search(state: int) -> Iterator[int]:
    """Yield each solution of a state, as the bits of the candidates that it places."""
    stack = [(state, 0)]
    while stack:
        state, placed, unmet = cover.settle(*stack.pop())
        if unmet:
            continue
        if not state:
            yield placed
            continue
        field = cover.top_field(cover.narrowest(state))
        for position in cover.options(state, field):
            stack.append((state & cover.PLACE_AT[position], placed | 1 << position - 1))
