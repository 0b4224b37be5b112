"""The one search of the exact cover, for every variant."""

from collections.abc import Callable, Iterator

from games.engine.cover import WIDTH, Cover, options, top_field
from games.engine.errors import BadPuzzle

# Dead ends before the search starts to learn from them, which makes each guess dearer.
PATIENCE = 200

# From a settled state and the candidates placed on the way to it, to the state without the
# candidates that some further rule forbids. None is a contradiction.
Prune = Callable[[int, int], int | None]


class Budget:
    """Work is counted and not timed, so that a verdict is the same on every machine."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BadPuzzle("undecided")


def search(
    state: int,
    cover: Cover,
    budget: Budget | None = None,
    prune: Prune | None = None,
) -> Iterator[int]:
    """Yield each solution of a state, as the bits of the candidates that it places."""
    settle, place_at = cover.settle, cover.place_at
    stack = [(state, 0)]
    dead_ends = 0
    blame: dict[int, int] = {}
    while stack:
        if budget:
            budget.spend()
        state, placed, unmet = settle(*stack.pop())
        if unmet:
            dead_ends += 1
            if dead_ends > PATIENCE:
                _add_blame(blame, unmet)
        elif prune and (pruned := prune(state, placed)) != state:
            if pruned is not None:
                stack.append((pruned, placed))
        elif not state:
            yield placed
        else:
            guesses = options(state, _field_to_guess(state, blame, cover))
            stack += [(state & place_at[at], placed | 1 << at - 1) for at in guesses]


def _add_blame(blame: dict[int, int], unmet: int) -> None:
    while unmet:
        field = top_field(unmet)
        blame[field] = blame.get(field, 0) + 1
        unmet ^= 1 << unmet.bit_length() - 1


def _field_to_guess(state: int, blame: dict[int, int], cover: Cover) -> int:
    """The narrowest constraint, unless another has more blame for each of its candidates.

    A sparse grid can hide a contradiction in one corner. Guessing only at the narrowest places
    would find it anew under each of millions of harmless guesses elsewhere.
    """
    best = top_field(cover.narrowest(state))
    most = 0.5
    for field, count in blame.items():
        # No blame can win that is not above the best so far with two candidates, the fewest.
        if count > most * 2:
            width = (state >> field * WIDTH & 511).bit_count()
            if width and count > most * width:
                best, most = field, count / width
    return best
