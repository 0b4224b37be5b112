"""A position in a solve, and the views of it that the techniques search."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from games.engine.cover import WIDTH, cover_of
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK, check_shape
from games.engine.techniques.masks import DIGITS_IN, mask_of, masks_of, members
from games.engine.techniques.step import Candidate, Step

_CELL_SECTION = 3
_PAIRS = {mask: members(mask) for mask in range(512) if mask.bit_count() == 2}


class Board:
    """The digits placed so far and the candidates left. Views are worked out on first use.

    A placed digit leaves the rest of its cage too. What a cage's sum rules out takes a step.
    """

    def __init__(self, grid: str, state: int, geometry: Geometry = CLASSIC) -> None:
        self.grid = grid
        self.state = state
        self.geometry = geometry
        self.cover = cover_of(geometry)
        self.masks = masks_of(geometry)

    @classmethod
    def from_grid(
        cls,
        grid: str,
        notes: Sequence[Collection[int]] | None = None,
        geometry: Geometry = CLASSIC,
    ) -> "Board":
        """The candidates that the digits leave, narrowed to a cell's notes where it has any."""
        check_shape(grid, geometry)
        board = cls(grid, cover_of(geometry).load(grid), geometry)
        board._clear_cages(geometry.cells)
        for cell, noted in enumerate(notes or ()):
            if noted and grid[cell] == BLANK:
                for digit in board.masks.digits:
                    if digit not in noted:
                        board.state &= board.cover.remove[cell][str(digit)]
        return board

    def copy(self) -> "Board":
        return Board(self.grid, self.state, self.geometry)

    def settled(self) -> "Board":
        """A new board, with singles placed until there are none."""
        board = self
        while True:
            state, placed, stuck = board.cover.settle(board.state)
            board = Board(board.cover.fill(board.grid, placed), state, board.geometry)
            board._clear_cages(board.geometry.cells)
            if stuck or board.state == state:
                return board

    def candidates(self, cell: int) -> tuple[int, ...]:
        return DIGITS_IN[self.options[cell]]

    def apply(self, step: Step) -> None:
        grid, state, cover = self.grid, self.state, self.cover
        for cell, digit in step.placements:
            grid = f"{grid[:cell]}{digit}{grid[cell + 1 :]}"
            state &= cover.place[cell][str(digit)]
        for cell, digit in step.eliminations:
            state &= cover.remove[cell][str(digit)]
        self.move_to(grid, state)
        if self.geometry.cages:
            self._clear_cages(cell for cell, _digit in step.placements)

    def move_to(self, grid: str, state: int) -> None:
        # The cached views describe the position before.
        geometry, cover, masks = self.geometry, self.cover, self.masks
        vars(self).clear()
        self.grid, self.state = grid, state
        self.geometry, self.cover, self.masks = geometry, cover, masks

    def holding(self, digit: int, cells: int) -> tuple[Candidate, ...]:
        """The digit's candidates in a set of cells."""
        return tuple((cell, digit) for cell in members(self.places[digit] & cells))

    @cached_property
    def options(self) -> list[int]:
        """For each cell, its set of digits."""
        return self._fields(_CELL_SECTION * len(self.grid), len(self.grid))

    @cached_property
    def spots(self) -> list[tuple[int, ...]]:
        """For each unit, and each digit counted from 0, the positions in the unit that take it."""
        size, count = self.masks.size, len(self.grid)
        fields = self._fields(0, count) + self._fields(count, count)
        fields += self._fields(2 * count, count)
        if diagonals := len(self.masks.diagonals):
            fields += self.options + self._fields((_CELL_SECTION + 1) * count, diagonals * size)
        return [tuple(fields[start : start + size]) for start in self.cover.unit_fields]

    @cached_property
    def places(self) -> list[int]:
        """For each digit, its set of cells. There is no digit 0."""
        size = self.masks.size
        by_digit = zip(*self.spots[:size], strict=True)
        if size != CLASSIC.size:
            return [0] + [sum(row << at * size for at, row in enumerate(rows)) for rows in by_digit]
        # Written out for nine rows, which is quicker than a loop.
        return [0] + [
            a | b << 9 | c << 18 | d << 27 | e << 36 | f << 45 | g << 54 | h << 63 | i << 72
            for a, b, c, d, e, f, g, h, i in by_digit
        ]

    @cached_property
    def bivalues(self) -> int:
        """The set of cells with exactly two candidates."""
        return mask_of(cell for cell, own in enumerate(self.options) if own in _PAIRS)

    @cached_property
    def conjugates(self) -> list[list[tuple[int, int, int]]]:
        """For each digit, (unit, cell, cell) wherever a unit has exactly two places for it."""
        found: list[list[tuple[int, int, int]]] = [[] for _ in range(10)]
        units = self.masks.units
        for unit, spots in enumerate(self.spots):
            for digit, mask in enumerate(spots, start=1):
                if mask in _PAIRS:
                    first, second = _PAIRS[mask]
                    found[digit].append((unit, units[unit][first], units[unit][second]))
        return found

    def _fields(self, first: int, count: int) -> list[int]:
        section = self.state >> first * WIDTH & (1 << count * WIDTH) - 1
        return [section >> start & 511 for start in range(0, count * WIDTH, WIDTH)]

    def _clear_cages(self, cells: Iterable[int]) -> None:
        """Takes these cells' digits out of their cages. No view may have been worked out yet."""
        cage_at, remove = self.masks.cage_at, self.cover.remove
        for cell in cells if cage_at else ():
            if (digit := self.grid[cell]) != BLANK and cell in cage_at:
                for other in self.geometry.cages[cage_at[cell]].cells:
                    if self.grid[other] == BLANK:
                        self.state &= remove[other][digit]
