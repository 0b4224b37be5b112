"""Takes out in bulk the candidates that sums forbid, for the grader and for a killer's search."""

from collections.abc import Iterable
from itertools import islice

from games.engine.cover import CLASSIC_COVER, WIDTH, Budget, search
from games.engine.geometry import Geometry
from games.engine.grid import BLANK, DIGITS
from games.engine.killer.sums import (
    DIGITS_IN,
    REACH,
    Leftover,
    fit,
    fit_different,
    in_every,
    leftovers,
)

# Cells, their total, and whether they must all differ.
Sum = tuple[tuple[int, ...], int, bool]

_CANDIDATES, _GUARDS = CLASSIC_COVER.candidates, CLASSIC_COVER.guards
_CELL_SECTION = 3 * CLASSIC_COVER.section
_STARTS = range(0, CLASSIC_COVER.section, WIDTH)
_REMOVE = [[0, *(by_digit[digit] for digit in DIGITS)] for by_digit in CLASSIC_COVER.remove]
# What is left standing if a candidate is true: itself, and all but its rivals.
_SPARED_BY = [
    [0, *(place[digit] | ~remove[digit] & _CANDIDATES | _GUARDS for digit in DIGITS)]
    for place, remove in zip(CLASSIC_COVER.place, CLASSIC_COVER.remove, strict=True)
]
_AS_SET = {BLANK: 0} | {digit: 1 << at for at, digit in enumerate(DIGITS)}

# A unit of work is one candidate looked at, and a pass over the sums costs some more besides.
MAX_WORK = 3_000_000
_PASS_WORK = 400


class Sums:
    def __init__(self, sums: Iterable[Sum]) -> None:
        self.sums = list(sums)
        # How many candidates it has looked at, and how many times a sum has removed some.
        self.looked_at = self.cuts = 0
        # The candidates that each sum was last left with. There is nothing more to find in those.
        self._fitted: list[tuple[int, ...]] = [() for _ in self.sums]
        self._locked = list(self._fitted)

    def prune(self, state: int, grid: str) -> int:
        """One pass over the sums. `grid` has the digits that the state has placed.

        A sum that cannot be made leaves its cells open with no candidate. `cover.settle` then
        finds the contradiction, and the search learns which cells to blame.
        """
        section = state >> _CELL_SECTION
        options = [
            _AS_SET[digit] or section >> start & 511
            for digit, start in zip(grid, _STARTS, strict=True)
        ]
        fitted = self._fitted
        for at, (cells, total, different) in enumerate(self.sums):
            before = tuple([options[cell] for cell in cells])
            if before == fitted[at]:
                continue
            self.looked_at += sum(map(int.bit_count, before))
            after = fit(before, total, different)
            if not after[0]:
                guards = sum(512 << _CELL_SECTION + _STARTS[cell] for cell in cells)
                return state & ~(guards - (guards >> 9)) | guards
            fitted[at] = after
            if after != before:
                self.cuts += 1
                for cell, kept in zip(cells, after, strict=True):
                    for digit in DIGITS_IN[options[cell] ^ kept]:
                        state &= _REMOVE[cell][digit]
                    options[cell] = kept
        return state

    def lock(self, state: int) -> int:
        """Every step of `cage_locked` at once, in a state that `prune` has just left unchanged."""
        for at, options in enumerate(self._fitted):
            cells, total, different = self.sums[at]
            if options == self._locked[at] or not different:
                continue
            self._locked[at] = options
            for digit in in_every(fit_different(options, total)[1]):
                # A candidate goes if it is a rival of the digit in each of the digit's places.
                kept = 0
                for cell, digits in zip(cells, options, strict=True):
                    if digits >> digit - 1 & 1:
                        kept |= _SPARED_BY[cell][digit]
                state &= kept
        return state


def cage_sums(geometry: Geometry) -> list[Sum]:
    return [(cage.cells, cage.sum, True) for cage in geometry.cages]


def leftover_sums(found: Iterable[Leftover]) -> list[Sum]:
    return sorted({(each.cells, each.total, each.different) for each in found})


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
