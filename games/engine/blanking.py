"""Turns a full grid into a puzzle that still has exactly one solution."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import getitem
from random import Random

from games.engine.chance import shuffled
from games.engine.cover import Budget, cover_of, search
from games.engine.errors import BadPuzzle
from games.engine.geometry import Geometry
from games.engine.grid import BLANK

Group = tuple[int, ...]
# Whether to blank a group, from the state that would be left and the group.
Allows = Callable[[int, Group], bool]

# From a row, a column and the last of either, to the row and column of the mirror image.
_IMAGES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "rotational": lambda row, column, last: (last - row, last - column),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}


@cache
def groups_of(symmetry: str, size: int) -> tuple[Group, ...]:
    """The groups of cells that are blanked together."""
    images = (_IMAGES[symmetry](*divmod(cell, size), size - 1) for cell in range(size * size))
    pairs = ({cell, row * size + column} for cell, (row, column) in enumerate(images))
    return tuple(sorted({tuple(sorted(pair)) for pair in pairs}))


def blank_out(
    answer: str, blanks: int | None, symmetry: str, random: Random, geometry: Geometry
) -> str | None:
    """Blank exactly `blanks` cells in a random order, or as many as possible if that is None.

    Returns None if this order falls short.
    """
    blanking = Blanking(answer, symmetry, random, geometry)
    return blanking.run(blanking.stays_unique, blanks)


class Blanking:
    """A puzzle in the making. It starts full, and each pass tries its givens in a random order."""

    def __init__(self, answer: str, symmetry: str, random: Random, geometry: Geometry) -> None:
        self.answer = answer
        self.random = random
        self.cover = cover_of(geometry)
        # A dictionary keeps their order, and drops one quickly.
        self.givens = dict.fromkeys(groups_of(symmetry, geometry.size))
        self.digits = list(answer)
        self.placing = list(map(getitem, self.cover.place, answer))

    def run(self, allows: Allows, blanks: int | None = None) -> str | None:
        """One pass, which ends early at `blanks` more blanks. None if it falls short of those."""
        wanted = len(self.digits) if blanks is None else blanks

        def fits(state: int, group: Group) -> bool:
            return len(group) <= wanted and allows(state, group)

        for group in self.steps(fits):
            wanted -= len(group)
            if not wanted:
                break
        return self.puzzle() if blanks is None or not wanted else None

    def steps(self, allows: Allows) -> Iterator[Group]:
        """One pass, which yields each group once it is blank."""
        groups = shuffled(self.givens, self.random)
        # With the kept and the untried givens each in one mask, a try loads its puzzle by one AND.
        kept = self.cover.empty_grid
        untried = [kept]
        for group in reversed(groups[1:]):
            untried.append(self._place(untried[-1], group))
        for group in groups:
            if allows(kept & untried.pop(), group):
                del self.givens[group]
                for cell in group:
                    self.digits[cell] = BLANK
                yield group
            else:
                kept = self._place(kept, group)

    def puzzle(self, without: Group = ()) -> str:
        digits = self.digits.copy()
        for cell in without:
            digits[cell] = BLANK
        return "".join(digits)

    def stays_unique(self, state: int, group: Group, budget: Budget | None = None) -> bool:
        """A second solution would have to differ from the answer in a cell that is blanked now.

        If the budget runs out, the answer is no.
        """
        cover = self.cover
        try:
            for cell in group:
                for _ in search(state & cover.remove[cell][self.answer[cell]], cover, budget):
                    return False
        except BadPuzzle:
            return False
        return True

    def singles_solve(self, state: int, group: Group) -> bool:
        """Singles are forced, so this is also a proof that there is one solution."""
        cover = self.cover
        # They solved it before, so they need only bring back what is blanked now.
        return all(cover.is_single(state, cell) for cell in group) or not cover.settle(state)[0]

    def _place(self, state: int, cells: Group) -> int:
        for cell in cells:
            state &= self.placing[cell]
        return state
