"""A position in a solve, and the views of it that the techniques search."""

from collections.abc import Collection, Sequence
from functools import cached_property

from games.engine import cover
from games.engine.grid import BLANK, CELLS, UNITS, check_shape
from games.engine.techniques.masks import DIGITS_IN, mask_of, members
from games.engine.techniques.step import Candidate, Step

DIGIT_RANGE = range(1, 10)

_FIELD_STARTS = range(0, cover.SECTION, cover.WIDTH)
_SECTION_MASK = (1 << cover.SECTION) - 1
# Where each unit's nine fields start: the cover has boxes, then columns, then rows.
_UNIT_STARTS = [*range(162, 243, 9), *range(81, 162, 9), *range(0, 81, 9)]
_PAIRS = {mask: members(mask) for mask in range(512) if mask.bit_count() == 2}


class Board:
    """The digits placed so far and the candidates left. Views are worked out on first use."""

    def __init__(self, grid: str, state: int) -> None:
        self.grid = grid
        self.state = state

    @classmethod
    def from_grid(cls, grid: str, notes: Sequence[Collection[int]] | None = None) -> "Board":
        """The candidates that the digits leave, narrowed to a cell's notes where it has any."""
        check_shape(grid)
        state = cover.load(grid)
        for cell, noted in enumerate(notes or ()):
            if noted and grid[cell] == BLANK:
                for digit in DIGIT_RANGE:
                    if digit not in noted:
                        state &= cover.REMOVE[cell][str(digit)]
        return cls(grid, state)

    def candidates(self, cell: int) -> tuple[int, ...]:
        return DIGITS_IN[self.options[cell]]

    def apply(self, step: Step) -> None:
        grid, state = self.grid, self.state
        for cell, digit in step.placements:
            grid = f"{grid[:cell]}{digit}{grid[cell + 1 :]}"
            state &= cover.PLACE[cell][str(digit)]
        for cell, digit in step.eliminations:
            state &= cover.REMOVE[cell][str(digit)]
        # The cached views describe the position before the step.
        vars(self).clear()
        self.grid, self.state = grid, state

    def holding(self, digit: int, cells: int) -> tuple[Candidate, ...]:
        """The digit's candidates in a set of cells."""
        return tuple((cell, digit) for cell in members(self.places[digit] & cells))

    @cached_property
    def options(self) -> list[int]:
        """For each cell, its set of digits."""
        return self._section(3)

    @cached_property
    def spots(self) -> list[tuple[int, ...]]:
        """For each unit, and each digit counted from 0, the positions in the unit that take it."""
        fields = self._section(0) + self._section(1) + self._section(2)
        return [tuple(fields[start : start + 9]) for start in _UNIT_STARTS]

    @cached_property
    def places(self) -> list[int]:
        """For each digit, its set of cells. There is no digit 0."""
        rows = zip(*self.spots[:9], strict=True)
        return [0] + [
            a | b << 9 | c << 18 | d << 27 | e << 36 | f << 45 | g << 54 | h << 63 | i << 72
            for a, b, c, d, e, f, g, h, i in rows
        ]

    @cached_property
    def bivalues(self) -> int:
        """The set of cells with exactly two candidates."""
        options = self.options
        return mask_of(cell for cell in CELLS if options[cell] in _PAIRS)

    @cached_property
    def conjugates(self) -> list[list[tuple[int, int, int]]]:
        """For each digit, (unit, cell, cell) wherever a unit has exactly two places for it."""
        found: list[list[tuple[int, int, int]]] = [[] for _ in range(10)]
        for unit, spots in enumerate(self.spots):
            for digit, mask in enumerate(spots, start=1):
                if mask in _PAIRS:
                    first, second = _PAIRS[mask]
                    found[digit].append((unit, UNITS[unit][first], UNITS[unit][second]))
        return found

    def _section(self, number: int) -> list[int]:
        section = self.state >> number * cover.SECTION & _SECTION_MASK
        return [section >> start & 511 for start in _FIELD_STARTS]
