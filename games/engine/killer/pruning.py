"""Singles and cage sums in bulk, for the solver, the grader and the generator."""

from games.engine import cover
from games.engine.geometry import Geometry
from games.engine.grid import BLANK, CELLS
from games.engine.killer.leftovers import REACH, leftovers
from games.engine.killer.sums import DIGITS_IN, fit

# Work is counted and not timed, so that a puzzle has the same verdict on every machine.
# A unit is one candidate looked at, which takes roughly 0.2 microseconds.
MAX_WORK = 3_500_000
_PASS_WORK = 250

_CELL_SECTION = 3 * cover.SECTION
_STARTS = range(0, cover.SECTION, cover.WIDTH)
_REMOVE = [[0, *by_digit.values()] for by_digit in cover.REMOVE]


def given_bits(puzzle: str) -> int:
    """The givens as placed candidates."""
    return sum(
        1 << _CELL_SECTION + _STARTS[cell] + int(digit) - 1
        for cell, digit in enumerate(puzzle)
        if digit != BLANK
    )


class Pruner:
    """Keeps a state true to the cages and, unless `cages_only`, to the rule of 45."""

    def __init__(self, geometry: Geometry, cages_only: bool = False) -> None:
        self.sums = [(cage.cells, cage.sum, True) for cage in geometry.cages]
        if not cages_only:
            self.sums += sorted(
                {
                    (each.cells, each.total, each.different)
                    for tier in REACH
                    for each in leftovers(BLANK * len(CELLS), geometry.cages, tier)
                }
            )
        self.work = 0
        # How many times a sum has removed candidates.
        self.cuts = 0
        # The candidates that each sum was last left with. There is nothing more to find in those.
        self._fitted: list[tuple[int, ...]] = [() for _ in self.sums]

    def settle(self, state: int, placed: int) -> tuple[int, int, int]:
        """As `cover.settle`, but `placed` must hold every digit of the grid, the givens too.

        Where a sum cannot be made, the constraints that cannot be met are those of its cells.
        """
        digits = [0 for _ in CELLS]
        known = 0
        while True:
            state, placed, unmet = cover.settle(state, placed)
            if unmet:
                self.work += _PASS_WORK
                return state, placed, unmet
            new, known = placed ^ known, placed
            while new:
                position = new.bit_length()
                cell, digit = cover.CANDIDATE_AT[position]
                digits[cell] = 1 << int(digit) - 1
                new ^= 1 << position - 1
                self.work += 2
            pruned, unmet = self.prune(state, digits)
            if unmet or pruned == state:
                return state, placed, unmet
            state = pruned

    def prune(self, state: int, digits: list[int]) -> tuple[int, int]:
        """One pass over the sums. `digits` has each filled cell's digit as a set, else 0."""
        self.work += _PASS_WORK
        section = state >> _CELL_SECTION
        options = [
            digit or section >> start & 511 for digit, start in zip(digits, _STARTS, strict=True)
        ]
        fitted = self._fitted
        for at, (cells, total, different) in enumerate(self.sums):
            before = tuple([options[cell] for cell in cells])
            if before == fitted[at]:
                continue
            self.work += 5 + sum(map(int.bit_count, before))
            after = fit(before, total, different)
            if not after[0]:
                return state, sum(512 << _CELL_SECTION + _STARTS[cell] for cell in cells)
            fitted[at] = after
            if after != before:
                self.cuts += 1
                for cell, kept in zip(cells, after, strict=True):
                    for digit in DIGITS_IN[options[cell] ^ kept]:
                        state &= _REMOVE[cell][digit]
                    options[cell] = kept
        return state, 0
