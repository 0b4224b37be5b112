"""Recognises a disguised copy of a puzzle (Sudoku isomorphism).

A copy may be relabelled, turned or mirrored, and have its bands, its stacks, or the lines within
them swapped. It may also have digits added, right or wrong, and a few givens left out.
A small grid resembles unrelated ones too easily, so the fuller it is, the fewer disguises count.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, permutations, product
from math import comb, factorial, isqrt
from typing import NamedTuple

from games.engine.geometry import Geometry
from games.engine.grid import BLANK

# By the grid's size.
_BOX_HEIGHT = {4: 2, 6: 2, 9: 3}
_ANSWERS = {4: 288, 6: 28_200_960}
# The orders of the rows, times those of the columns, times two for transposing.
_ARRANGEMENTS = {4: 8 * 8 * 2, 6: 48 * 72 * 2}
# A likeness between small grids counts only if unrelated ones have it more seldom than this.
MAX_CHANCE = {4: 0.001, 6: 0.00011}
# Fewer givens than this turn up in unrelated 9×9s. A third of any further ones may be missing.
TELLING_GIVENS = 15
# The same for digits that are sought in a whole answer, of which one may be wrong, or two.
TELLING_DIGITS = (24, 36)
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

    def finds(self, puzzle: str, spare: int | None = None) -> bool:
        """`spare` givens may be missing: by default, as many as a 9×9 can be known without."""
        rows = _rows(puzzle)
        if spare is None:
            spare = min(max(count_givens(puzzle) - TELLING_GIVENS, 0) // 3, MAX_MISSING_GIVENS)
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


def count_givens(grid: str) -> int:
    return len(grid) - grid.count(BLANK)


def count_lacking(grid: str, puzzle: str) -> int:
    """How many of the puzzle's givens are not in the grid just as they are."""
    return sum(given not in (BLANK, digit) for given, digit in zip(puzzle, grid, strict=True))


def nearly_fits(grid: str, answer: str) -> bool:
    """Whether a grid of many digits is part of this answer in disguise, but for a wrong few."""
    count = count_givens(grid)
    if len(grid) < 81:
        return 2 * count >= len(grid) and small_grid_holds(answer, grid)
    wrong, finder = sum(count >= least for least in TELLING_DIGITS), GivensFinder(answer)
    # A wrong digit spoils two of the search's comparisons, which is too lax for few digits.
    if not (wrong and finder.finds(grid, 2 * wrong)):
        return False
    filled = (cell for cell, digit in enumerate(grid) if digit != BLANK)
    return wrong > 1 or any(finder.finds(grid[:at] + BLANK + grid[at + 1 :], 0) for at in filled)


def small_grid_holds(grid: str, puzzle: str) -> bool:
    """Whether a 4×4 or 6×6 has a proper puzzle's givens, in a way that chance does not explain."""
    size, count = isqrt(len(grid)), count_givens(puzzle)

    def spare(disguises: int) -> int:
        """How many givens may be missing. It is -1 if even all of them would prove nothing."""
        for missing in range(min(count, MAX_MISSING_GIVENS) + 1):
            kept = count - missing
            filled = comb(count, missing) * comb(count_givens(grid), kept) / comb(len(grid), kept)
            # One answer fits the whole puzzle, and about five times as many for each given less.
            if disguises * filled * 5**missing / _ANSWERS[size] > MAX_CHANCE[size]:
                return missing - 1
        return missing

    if count_lacking(grid, puzzle) <= spare(1):
        return True
    labellings, turns = factorial(size), _turns(grid)
    if min(_unmatched(puzzle, turn) for turn in turns) <= spare(labellings * len(turns)):
        return True
    missing = spare(labellings * _ARRANGEMENTS[size])
    return missing >= 0 and GivensFinder(grid).finds(puzzle, missing)


def _turns(grid: str) -> list[str]:
    """The grid turned and mirrored in each way that keeps its boxes."""
    rows = _rows(grid)
    views = [rows] if len(rows) == 6 else [rows, _transposed(rows)]
    ways = product(views, (1, -1), (1, -1))
    return ["".join(row[::across] for row in view[::down]) for view, down, across in ways]


def _unmatched(puzzle: str, grid: str) -> int:
    """How many givens the grid lacks, once each digit is relabelled as most of its cells are."""
    pairs = Counter(pair for pair in zip(puzzle, grid, strict=True) if BLANK not in pair)
    labels: dict[str, str] = {}
    for (given, digit), _cells in pairs.most_common():
        if digit not in labels.values():
            labels.setdefault(given, digit)
    return count_givens(puzzle) - sum(pairs[pair] for pair in labels.items())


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
