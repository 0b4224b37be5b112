"""Gathers short rows into grids of 4×4 or 6×6.

A short row may as well be a title, or a fault in a classic grid. So its line waits until the rows
around it show which, and a line that is no part of a small grid is handed back as it came.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.formats.entry import CELL, CLUE, Entry, bad_puzzle, refusal, strip_separators
from games.engine.formats.grids import without_drawn_lines
from games.engine.formats.labels import without_label, without_words
from games.engine.formats.rows import DRAWN_LINE, EMPTY, Row, is_gap
from games.engine.formats.small import small_entry

_SIZES = (4, 6)
_LONGEST_LINE = 80
_SMALL_LOOKAHEAD = 60
_SHORT_ROW = re.compile(rf"(?:{CELL}|{EMPTY}){{3,7}}")
_STRAY = re.compile(rf"(?!{CELL})\S")
_SHEET_CELL = re.compile(rf"{CELL}?|[0-9](?:[.,]0+)?(?:[eE]\+0+)?|NA|#?N/A|NaN|null|None|nil")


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
    return without_drawn_lines(rows)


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
