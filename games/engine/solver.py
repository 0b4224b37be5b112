"""Finds and counts a puzzle's solutions by searching the exact cover."""

from collections.abc import Iterator
from itertools import islice

from games.engine import cover
from games.engine.errors import BadPuzzle
from games.engine.grid import check_clashes, check_shape

# Dead ends before the search starts to learn from them, which makes each guess dearer.
PATIENCE = 200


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
    dead_ends = 0
    blame: dict[int, int] = {}
    while stack:
        state, placed, unmet = cover.settle(*stack.pop())
        if unmet:
            dead_ends += 1
            if dead_ends > PATIENCE:
                _add_blame(blame, unmet)
        elif not state:
            yield placed
        else:
            options = cover.options(state, _field_to_guess(state, blame))
            stack += [(state & cover.PLACE_AT[at], placed | 1 << at - 1) for at in options]


def _add_blame(blame: dict[int, int], unmet: int) -> None:
    while unmet:
        field = cover.top_field(unmet)
        blame[field] = blame.get(field, 0) + 1
        unmet ^= 1 << unmet.bit_length() - 1


def _field_to_guess(state: int, blame: dict[int, int]) -> int:
    """The narrowest constraint, unless another has more blame for each of its candidates.

    A sparse grid can hide a contradiction in one corner. Guessing only at the narrowest places
    would find it anew under each of millions of harmless guesses elsewhere.
    """
    best = cover.top_field(cover.narrowest(state))
    most = 0.5
    for field, count in blame.items():
        width = (state >> field * cover.WIDTH & 511).bit_count()
        if width and count > most * width:
            best, most = field, count / width
    return best
