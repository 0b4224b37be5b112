"""Gathers rows into grids.

A spreadsheet's empty row or column may be blank cells or mere spacing, and a row of dashes may be
blanks or a drawn line. Of the possible layouts, the first in which no clue clashes is taken.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from games.engine.formats.candidates import NOTED
from games.engine.formats.entry import (
    BLANKS,
    Entry,
    bad_puzzle,
    candidates_of,
    refusal,
    uneven_row,
)
from games.engine.formats.labels import numbers_columns, without_row_numbers
from games.engine.formats.rows import EMPTY, Row
from games.engine.formats.side_by_side import BESIDE
from games.engine.solver import count_solutions
from games.engine.typos import clashing_cells

_LOOKAHEAD = 45
_WIDEST_MARGIN = 10


class GridCollector:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.after_gap = False

    @property
    def inside_grid(self) -> bool:
        return not self.after_gap and sum(not row.is_doubtful for row in self.rows) % 9 > 0

    def add_gap(self) -> None:
        self.after_gap = True

    def add(self, line: int, cells: str) -> Iterator[Entry]:
        row = Row(line, cells, self.after_gap)
        if self.rows and self.rows[-1].cells.count(BESIDE) != cells.count(BESIDE):
            yield from self.flush()
        # A sheet may end in a million empty rows; only the last of a long run can matter.
        if row.is_doubtful and [earlier.cells for earlier in self.rows[-9:]] == [cells] * 9:
            self.rows.pop()
        self.rows.append(row)
        self.after_gap = False
        if len(self.rows) > _LOOKAHEAD:
            yield from self._take()

    def flush(self) -> Iterator[Entry]:
        while self.rows:
            yield from self._take()

    def _take(self) -> Iterator[Entry]:
        """Remove rows from the front, and give their entry if they were more than decoration."""
        rows = without_drawn_lines(self.rows)
        if rows and BESIDE in rows[0].cells:
            yield from self._take_side_by_side(rows)
            return
        start = next((index for index, row in enumerate(rows) if not row.is_doubtful), None)
        # A puzzle with one solution never starts with two empty rows.
        if start is None or start > 1:
            self.rows = rows[1:]
            return
        if _is_heading(rows[start:]):
            self.rows = rows[start + 1 :]
            return
        rows = rows[: start + _extent(rows[start:])]
        readings = [(grid, entry) for grid in _layouts(rows, start) for entry in _read(grid)]
        sound = (reading for reading in readings if _is_sound(reading[1]))
        grid, entry = next(sound, readings[0])
        self.rows = [row for row in self.rows if row.line > grid[-1].line]
        yield entry

    def _take_side_by_side(self, rows: list[Row]) -> Iterator[Entry]:
        block = rows[: _extent(rows)]
        if len(block) == 10 and all(map(numbers_columns, block[0].cells.split(BESIDE))):
            block = block[1:]
        # Rows that make no whole number of grids are refused together, rather than guessed at.
        if len(block) % 9 == 0 or len(block) > _LOOKAHEAD - 9:
            block = block[:9]
        self.rows = [row for row in self.rows if row.line > block[-1].line]
        if not all(row.is_doubtful for row in block):
            for written in zip(*(row.cells.split(BESIDE) for row in block), strict=True):
                yield _join(block, list(written))


def without_drawn_lines(rows: list[Row]) -> list[Row]:
    """Drop rows of a mark that no other row uses as its blank."""
    used = set("".join(row.cells for row in rows if not row.is_doubtful))
    return [row for row in rows if not row.is_doubtful or not used or set(row.cells) <= used]


def _is_heading(rows: list[Row]) -> bool:
    """Whether the first row is a number that titles the grid, or the columns' numbers."""
    first, *rest = rows
    if numbers_columns(first.cells):
        return _heads_columns(rows)
    below = rest[: _extent(rest)]
    whole = len(below) % 9 == 0 and all(len(row.cells) >= 9 for row in below)
    return bool(below) and whole and first.cells.isdigit() and len(first.cells) < 9


def _heads_columns(rows: list[Row]) -> bool:
    """Whether a first row that counts from 1 to 9 is the columns' numbers, or nine givens."""
    extent = _extent(rows)
    if extent == 1 or (extent == 10 and not numbers_columns(rows[9].cells)):
        return True
    if _extent(rows[1:]) < 9:
        return False
    with_it, without_it = _read(rows[:9])[0], _read(rows[1:10])[0]
    if not _is_sound(with_it):
        return True
    # Now and then the numbers clash with none of the givens below them.
    return _is_sound(without_it) and count_solutions(with_it.puzzle or "") != 1


def _extent(rows: list[Row]) -> int:
    """The number of rows before a blank line that parts two grids, not two rows or bands."""
    if len(rows) == 9:
        return 9
    if len(rows) > 9 and rows[9].after_gap and not any(row.is_doubtful for row in rows[:9]):
        return 9
    for index in range(1, len(rows)):
        if rows[index].after_gap:
            unbroken = 1 + len(list(takewhile(lambda row: not row.after_gap, rows[index + 1 :])))
            if unbroken >= 8 or (index >= 7 and not any(row.after_gap for row in rows[1:index])):
                return index
    return len(rows)


def _layouts(rows: list[Row], start: int) -> list[list[Row]]:
    """The sets of rows that may be the first grid, likeliest first."""
    certain = [row for row in rows if not row.is_doubtful]
    if len(certain) == 9:
        return [certain]
    if len(certain) == 10 and numbers_columns(certain[9].cells):
        return [certain[:9]]
    if len(certain) == len(rows) and len(rows) in (10, 11):
        return [rows]
    windows = [rows[start : start + 9], rows[:9], certain[:9]]
    return [window for window in windows if len(window) == 9] or [rows[start:]]


def _read(grid: list[Row]) -> list[Entry]:
    """The grid's possible entries, with and without a column that may number its rows."""
    written = [row.cells for row in grid]
    bare = without_row_numbers(written)
    if bare == written:
        return _read_columns(grid)
    unnumbered = [row._replace(cells=cells) for row, cells in zip(grid, bare, strict=True)]
    if max(len(cells.strip()) for cells in written) > 9:
        return _read_columns(unnumbered)
    return _read_columns(grid) + _read_columns(unnumbered)


def _read_columns(grid: list[Row]) -> list[Entry]:
    """The grid's entry, or one for each place that it may have among a sheet's columns."""
    line = grid[0].line
    if not any(EMPTY in row.cells for row in grid):
        return [_join(grid, [row.cells for row in grid])]
    certain = [row.cells for row in grid if not row.is_doubtful]
    # Unless every row has lost its empty tail, a short row has lost a cell.
    if any(cells.endswith(EMPTY) for cells in certain) and min(map(len, certain)) < 9:
        written = [EMPTY * 9 if row.is_doubtful else row.cells for row in grid]
        return [_join(grid, written)]
    left = min(len(cells) - len(cells.lstrip()) for cells in certain)
    right = max(len(cells.rstrip()) for cells in certain)
    margins = range(max(right - 9, 0), min(left, _WIDEST_MARGIN) + 1)
    return [
        _join(grid, [row.cells[margin : margin + 9].ljust(9) for row in grid]) for margin in margins
    ] or [bad_puzzle(line, "cell_count", count=len(grid) * max(right - left, 10))]


def _join(grid: list[Row], written: list[str]) -> Entry:
    cells = "".join(written).replace(EMPTY, "0")
    entry = candidates_of(grid[0].line, cells)
    if (len(grid) == 9 or entry.puzzle) and (fault := uneven_row(0, written)):
        at = next(index for index, row in enumerate(written) if len(row) != 9)
        return replace(fault, line=grid[at].line)
    # Among blanks, two digits together are a lost separator rather than candidates.
    if NOTED in cells and entry.puzzle and not set(BLANKS).isdisjoint(cells):
        at = cells.index(NOTED) // 9
        return refusal(grid[at].line, "several_digits", row=at + 1)
    return entry


def _is_sound(entry: Entry) -> bool:
    return entry.puzzle is not None and not clashing_cells(entry.puzzle)
