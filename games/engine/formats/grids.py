"""Gathers rows into grids.

A spreadsheet's empty row or column may be blank cells or mere spacing, and a row of dashes may be
blanks or a drawn line. Of the possible layouts, the first in which no clue clashes is taken.

A short row may be part of a 4×4 or a 6×6, a title, or a fault in a classic grid. Its line waits
until the rows around it show which, and is handed back as it came if it is in no small grid.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from games.engine.formats.entry import (
    BLANKS,
    CELL,
    CLUE,
    NOTED,
    Entry,
    bad_puzzle,
    candidates_of,
    refusal,
    small_entry,
    strip_separators,
    uneven_row,
)
from games.engine.formats.rows import (
    BESIDE,
    DRAWN_LINE,
    EMPTY,
    Row,
    is_gap,
    numbers_columns,
    without_label,
    without_row_numbers,
    without_words,
)
from games.engine.solver import count_solutions
from games.engine.typos import clashing_cells

_LOOKAHEAD = 45
_WIDEST_MARGIN = 10

_SIZES = (4, 6)
_LONGEST_LINE = 80
_SMALL_LOOKAHEAD = 60
_SHORT_ROW = re.compile(rf"(?:{CELL}|{EMPTY}){{3,7}}")
_STRAY = re.compile(rf"(?!{CELL})\S")
_SHEET_CELL = re.compile(rf"{CELL}?|[0-9](?:[.,]0+)?(?:[eE]\+0+)?|NA|#?N/A|NaN|null|None|nil")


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
        rows = _without_drawn_lines(self.rows)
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


def _without_drawn_lines(rows: list[Row]) -> list[Row]:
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


class Line(NamedTuple):
    number: int
    text: str


class SmallGridCollector:
    def __init__(self) -> None:
        self.lines: list[Line] = []

    def wants(self, text: str) -> bool:
        """Between rows, it also keeps blank lines, comments and drawn lines."""
        if self.lines and (is_gap(text) or (len(text) < 81 and DRAWN_LINE.fullmatch(text))):
            return True
        if _short_row_cells(text) is not None:
            return True
        above = (_short_row_cells(line.text) for line in reversed(self.lines))
        width = len(next(filter(None, above), ""))
        return width in _SIZES and len(_mistyped_cells(text)) == width

    def add(self, line: Line) -> Iterator[Entry | Line]:
        if not (is_gap(line.text) and is_gap(self.lines[-1].text)):
            self.lines.append(line)
        if len(self.lines) > _SMALL_LOOKAHEAD:
            yield from self._take()

    def flush(self) -> Iterator[Entry | Line]:
        while self.lines:
            yield from self._take()

    def _take(self) -> Iterator[Entry | Line]:
        """Remove the first grid's lines and give its entry, or hand the first line back."""
        rows = _without_spacing(_without_numbers(_short_rows(self.lines)))
        found = _first_grid(rows) or _first_grid(rows[1:], after=rows[:1])
        if found is None:
            # Rows that touch a stray one are not a grid of their own.
            end = next((row.line for row in rows[1:] if row.after_gap), None)
            count = sum(end is None or line.number < end for line in self.lines) or 1
            strays, self.lines = self.lines[:count], self.lines[count:]
            yield from strays
            return
        entry, last = found
        self.lines = [line for line in self.lines if line.number > last]
        yield entry


def _short_row_cells(text: str) -> str | None:
    if len(text) > _LONGEST_LINE or is_gap(text):
        return None
    text = without_label(text)
    return _bare_short_row(text) or _bare_short_row(without_words(text))


def _bare_short_row(text: str) -> str | None:
    delimiter = max("\t,;|", key=text.count)
    fields = [field.strip(" \t\"'") for field in text.split(delimiter)]
    if len(fields) > 2 and all(map(_SHEET_CELL.fullmatch, fields)):
        if delimiter == "|" and len(fields) > 5 and not fields[0] and not fields[-1]:
            fields = fields[1:-1]  # the table's outer border
        cells = "".join(
            "0" if field[:1] in ("N", "n", "#") else field[:1] or EMPTY for field in fields
        )
    elif "+" in text and DRAWN_LINE.fullmatch(text):
        return None
    else:
        cells = strip_separators(text)
    return cells if _SHORT_ROW.fullmatch(cells) else None


def _mistyped_cells(text: str) -> str:
    """The cells of a row in which just one is neither a digit nor a blank."""
    fields = [field.strip(' "') for field in text.split(max("\t,;", key=text.count))]
    if len(fields) == 1:
        fields = list(strip_separators(text))
    strays = [field for field in fields if not _SHEET_CELL.fullmatch(field)]
    stray = _STRAY.search(strays[0]) if len(strays) == 1 else None
    if (
        not stray
        or is_gap(text)
        or not CLUE.search(text)
        or strays[0] == text.split(",", maxsplit=1)[0]
    ):
        return ""
    return "".join(stray[0] if field in strays else field[:1] or EMPTY for field in fields)


def _short_rows(lines: list[Line]) -> list[Row]:
    rows = []
    after_gap = False
    for number, text in lines:
        if cells := _short_row_cells(text) or _mistyped_cells(text):
            rows.append(Row(number, cells, after_gap))
        after_gap = is_gap(text) or (after_gap and not cells)
    return _without_drawn_lines(rows)


def _without_numbers(rows: list[Row]) -> list[Row]:
    """The rows less a column that counts those of the first grid, and the heading above them."""
    for size in _SIZES:
        for start in (0, 1):
            block = rows[start : start + size]
            counted = "".join(row.cells[0] for row in block if len(row.cells) == size + 1)
            if _counts_to(size, counted):
                return [row._replace(cells=row.cells[1:]) for row in block]
    return rows


def _counts_to(size: int, cells: str) -> bool:
    return cells in ("123456"[:size], "012345"[:size])


def _without_spacing(rows: list[Row]) -> list[Row]:
    """The first grid's rows less a sheet's empty column beside them and empty rows among them."""
    for size in _SIZES:
        block = rows[: _small_extent(rows, size)]
        filled = [row for row in block if row.cells.strip()]
        if len(filled) == size < len(block):
            block = filled
        if len(block) != size:
            continue
        if all(len(row.cells) == size for row in block):
            return block
        if all(row.cells[size:] == EMPTY for row in block):
            return [row._replace(cells=row.cells[:size]) for row in block]
        if all(len(row.cells) == size + 1 and row.cells[0] == EMPTY for row in block):
            return [row._replace(cells=row.cells[1:]) for row in block]
    return rows


def _first_grid(rows: list[Row], after: list[Row] | None = None) -> tuple[Entry, int] | None:
    """The entry and its last line. `after` holds a row above, which must be a heading."""
    lengths = Counter(len(row.cells) for row in rows[:4])
    size = next((size for size in _SIZES if lengths[size] >= 3), None)
    if size is None or _heads_small_grid(rows, size):
        return None
    if after and not _heads_small_grid(after + rows, size):
        return None
    grid = _block(rows, size)
    cells = "".join(row.cells for row in grid)
    uneven = [(number, row) for number, row in enumerate(grid, 1) if len(row.cells) != size]
    if len(grid) == size and not uneven and (entry := small_entry(grid[0].line, cells)):
        return entry, grid[-1].line
    highest = max(re.findall("[0-9]", cells), default="0")
    if len(grid) == size and (stray := _STRAY.search(cells)):
        entry = bad_puzzle(grid[0].line, "character", character=stray[0])
    elif len(grid) == size and not uneven and not cells.isdigit():
        entry = bad_puzzle(grid[0].line, "digit_too_large", digit=int(highest), size=size)
    elif not "0" < highest <= str(size) or abs(len(grid) - size) > 1:
        return None
    elif uneven:
        number, row = uneven[0]
        entry = refusal(row.line, "small_row", row=number, count=len(row.cells), size=size)
    else:
        entry = bad_puzzle(grid[0].line, "small_cell_count", count=len(cells), cells=size * size)
    return entry, grid[-1].line


def _heads_small_grid(rows: list[Row], size: int) -> bool:
    """Whether the first row is a title, a spacer or the columns' numbers, above a whole grid."""
    first = rows[0].cells.strip()
    if len(_block(rows[1:], size)) != size or len(rows[1].cells) != size:
        return False
    if len(rows[0].cells) != size or not first:
        return len(_block(rows, size)) != size or (bool(first) and len(rows) % size == 1)
    is_title = first.isdigit() and max(first) > str(size)
    return (_counts_to(size, first) or is_title) and _small_extent(rows, size) % size == 1


def _small_extent(rows: list[Row], size: int) -> int:
    """The number of rows before a blank line that parts two grids, not two rows or bands."""
    gap = next((index for index, row in enumerate(rows) if index and row.after_gap), len(rows))
    return gap if gap >= size - 1 else len(rows)


def _block(rows: list[Row], size: int) -> list[Row]:
    """The first grid's rows. Those that make no whole number of grids stay together."""
    extent = _small_extent(rows, size)
    lengths = [len(row.cells) for row in rows[: size + 1]]
    if lengths in ([size] * size + [other] for other in _SIZES if other != size):
        return rows[:size]
    return rows[: size if extent % size == 0 or extent >= 2 * size else extent]
