"""Recognises a disguised copy of a puzzle (Sudoku isomorphism).

A copy may be relabelled, turned or mirrored, and have its bands, its stacks, or the lines within
them swapped. It may also have digits added, right or wrong, and a few givens left out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, permutations, product
from math import isqrt
from typing import NamedTuple

from games.engine.geometry import Geometry
from games.engine.grid import BLANK

# By the grid's size.
_BOX_HEIGHT = {4: 2, 6: 2, 9: 3}
# Fewer givens than this turn up in unrelated puzzles. A third of any further ones may be missing.
TELLING_GIVENS = {4: 8, 6: 9, 9: 15}
MAX_MISSING_GIVENS = 5
MAX_CHANGED_CAGES = 4


class _Given(NamedTuple):
    """Its digit means nothing in a copy. Only which earlier givens share it does."""

    column: int
    like: tuple[int, int] | None  # the row and column of the last with its digit
    unlike: list[tuple[int, int]]  # if it is the first, the firsts of the other digits


class GivensFinder:
    """Looks for puzzles' givens in one grid, in at most 7,650 steps for each puzzle.

    The search puts the rows in place one by one. It tries all orders of the columns at once, as
    the bits of an integer.
    """

    def __init__(self, grid: str) -> None:
        rows = _rows(grid)
        self._views = [_View(rows), _View(_transposed(rows))]

    def finds(self, puzzle: str) -> bool:
        rows = _rows(puzzle)
        count = len(puzzle) - puzzle.count(BLANK)
        spare = min(max(count - TELLING_GIVENS[len(rows)], 0) // 3, MAX_MISSING_GIVENS)
        givens = _givens(rows)
        return any(view.fits(givens, [], [view.every_order] * (spare + 1)) for view in self._views)


class _View:
    def __init__(self, rows: list[str]) -> None:
        self.rows, self.size = rows, len(rows)
        self.height = _BOX_HEIGHT[self.size]
        self.sending = _column_orders(self.size)
        self.every_order = sum(self.sending[0])
        # For each row and column, the orders that bring a digit there.
        self.filled = [
            [
                sum(orders for orders, digit in zip(targets, row, strict=True) if digit != BLANK)
                for targets in self.sending
            ]
            for row in rows
        ]
        self._alike: dict[tuple[int, int, int, int], int] = {}

    def fits(self, givens: list[list[_Given]], placed: list[int], alive: list[int]) -> bool:
        """`placed` has our row for each of the puzzle's so far.

        `alive[n]` has the orders of the columns in which at most n givens have not fitted.
        """
        if len(placed) == self.size:
            return True
        for row in self._next_rows(placed):
            rows, left = [*placed, row], alive
            for given in givens[len(placed)]:
                fitting = self._fitting(given, rows)
                left = [now & fitting | fewer for now, fewer in zip(left, [0, *left], strict=False)]
                if not left[-1]:
                    break
            if left[-1] and self.fits(givens, rows, left):
                return True
        return False

    def _next_rows(self, placed: list[int]) -> list[int]:
        free = [row for row in range(self.size) if row not in placed]
        if len(placed) % self.height == 0:
            return free
        return [row for row in free if row // self.height == placed[-1] // self.height]

    def _fitting(self, given: _Given, rows: list[int]) -> int:
        orders = self.filled[rows[-1]][given.column]
        if given.like:
            row, column = given.like
            alike = self._orders_alike(rows[-1], given.column, rows[row], column)
            return alike | orders & ~self.filled[rows[row]][column]
        for row, column in given.unlike:
            orders &= ~self._orders_alike(rows[-1], given.column, rows[row], column)
        return orders

    def _orders_alike(self, row: int, column: int, other_row: int, other_column: int) -> int:
        """The orders that bring the same digit to both cells."""
        key = row, column, other_row, other_column
        if key not in self._alike:
            self._alike[key] = sum(
                self.sending[column][at] & self.sending[other_column][other_at]
                for at, digit in enumerate(self.rows[row])
                if digit != BLANK and digit in self.rows[other_row]
                for other_at, other in enumerate(self.rows[other_row])
                if other == digit
            )
        return self._alike[key]


@cache
def _column_orders(size: int) -> list[list[int]]:
    """For each column and each target, the orders that send it there, with a bit for each."""
    width = size // _BOX_HEIGHT[size]
    stacks = [range(start, start + width) for start in range(0, size, width)]
    orders = (lines for each in permutations(stacks) for lines in product(*map(permutations, each)))
    sending = [[0] * size for _column in range(size)]
    for bit, order in enumerate(orders):
        for column, target in enumerate(chain(*order)):
            sending[column][target] |= 1 << bit
    return sending


def _givens(rows: list[str]) -> list[list[_Given]]:
    givens: list[list[_Given]] = [[] for _row in rows]
    first: dict[str, tuple[int, int]] = {}
    last: dict[str, tuple[int, int]] = {}
    for row, column in product(range(len(rows)), repeat=2):
        if (digit := rows[row][column]) != BLANK:
            givens[row].append(_Given(column, last.get(digit), list(first.values())))
            first.setdefault(digit, (row, column))
            last[digit] = row, column
    return givens


def same_answer(one: str, other: str) -> bool:
    """Whether two answers are one, in any disguise.

    Small grids have too few answers for that to mean anything: a 6×6 has 49, and a 4×4 two.
    """
    if len(one) == len(other) == 81:
        return _fingerprint(one) == _fingerprint(other)
    return one == other and len(one) == 36


@lru_cache(maxsize=2048)
def _fingerprint(answer: str) -> int:
    """Any two rows are a permutation of each other, and no disguise alters its cycles."""
    rows, both_ways = _rows(answer), []
    for lines in (rows, _transposed(rows)):
        cycles: dict[str, list[tuple[int, ...]]] = {line: [] for line in lines}
        for one, other in combinations(lines, 2):
            lengths = tuple(sorted(_cycle_lengths(dict(zip(one, other, strict=True)))))
            cycles[one].append(lengths)
            cycles[other].append(lengths)
        both_ways.append(tuple(sorted(tuple(sorted(each)) for each in cycles.values())))
    return hash(frozenset(both_ways))


def _cycle_lengths(following: dict[str, str]) -> Iterator[int]:
    while following:
        digit, length = following.popitem()[1], 1
        while digit in following:
            digit, length = following.pop(digit), length + 1
        yield length


def same_layout(one: Geometry, other: Geometry) -> bool:
    """Whether two jigsaws have the same regions, or two killers nearly the same cages."""
    if one.variant == other.variant == "jigsaw":
        regions, others = (Counter(map(_outline, each.region_units)) for each in (one, other))
        return regions == others
    if not (one.cages and other.cages):
        return False
    cages = Counter((_outline(cage.cells), cage.sum) for cage in one.cages)
    as_given = Counter((_outline(cage.cells), cage.sum) for cage in other.cages)
    # Writing 10 - d for each digit d is the one relabelling that cages allow.
    relabelled = Counter((_outline(cells), 10 * len(cells) - total) for total, cells in other.cages)
    return any((cages - each).total() <= MAX_CHANGED_CAGES for each in (as_given, relabelled))


def _outline(cells: Iterable[int]) -> frozenset[tuple[int, ...]]:
    """How many of the cells are in each row and in each column, in no order."""
    lines = zip(*(divmod(cell, 9) for cell in cells), strict=True)
    return frozenset(tuple(sorted(Counter(numbers).values())) for numbers in lines)


def _rows(grid: str) -> list[str]:
    size = isqrt(len(grid))
    return [grid[at : at + size] for at in range(0, len(grid), size)]


def _transposed(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]
