"""Recognises a line as one row of a grid."""

import re
from typing import NamedTuple

from games.engine.formats.candidates import candidate_cells
from games.engine.formats.entry import CELL, CELLS, CLUE, count_cells, strip_separators
from games.engine.formats.labels import without_label, without_rating, without_words
from games.engine.formats.side_by_side import BESIDE
from games.engine.formats.spellings import without_placed

EMPTY = " "  # a spreadsheet's cell with nothing in it

_LONGEST_ROW = 300
# A quick look that most lines fail: a short word with several digits, or a cell's nine places.
_MAY_BE_CANDIDATES = re.compile(
    r"(?<![0-9.])[1-9](?:[-+()]?[1-9]){1,8}(?![0-9.])|^\W*[1.0][2.0][3.0][4.0][5.0][6.0][7.0][8.0]"
)
_DATE = re.compile(r"\W*(?:(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\W*")
DRAWN_LINE = re.compile(r"[-=+|*:._~'\s]*")
_SHEET_CELL = re.compile(rf"{CELL}?|[0-9](?:[.,]0+)?(?:[eE]\+0+)?")


class Row(NamedTuple):
    line: int
    cells: str
    after_gap: bool = False

    @property
    def is_doubtful(self) -> bool:
        """Whether this could be a spacer or a drawn line, as well as a row of blanks."""
        return set(self.cells) <= {EMPTY, "-", "_", "*", BESIDE}


def is_gap(text: str) -> bool:
    """Whether the line is blank or a comment."""
    return not text.strip(' \f"') or text.lstrip(" ").startswith("#")


def candidate_row(text: str, *, inside_grid: bool) -> str | None:
    """The cells of a candidate grid's row, which may be as long as a whole puzzle."""
    if len(text) > _LONGEST_ROW or not _MAY_BE_CANDIDATES.search(text):
        return None
    cells = candidate_cells(text)
    if len(cells) != 9:
        text = without_label(text)
        cells = candidate_cells(text) or candidate_cells(without_words(text))
    # A tenth cell may be the row's number.
    return cells if len(cells) in ((8, 9, 10, 11) if inside_grid else (9, 10)) else None


def row_cells(text: str, *, inside_grid: bool) -> str | None:
    """The row's cells as written, "" for a drawn line, or None for any other text."""
    text = without_placed(without_rating(without_label(text)))
    cells = _bare_cells(text, inside_grid=inside_grid)
    if cells is not None or len(text) > _LONGEST_ROW:
        return cells
    # Beside words, only a whole row is told from a title that starts with a number.
    cells = _bare_cells(without_words(text), inside_grid=inside_grid) or ""
    is_whole = len(cells) >= 9 if inside_grid else len(cells) in (9, 10)
    return cells if is_whole and (inside_grid or not Row(0, cells).is_doubtful) else None


def _bare_cells(text: str, *, inside_grid: bool) -> str | None:
    if not inside_grid and _DATE.fullmatch(text):
        return None
    sheet = _sheet_cells(text, inside_grid=inside_grid)
    if sheet is not None:
        return sheet
    cells = strip_separators(text)
    if DRAWN_LINE.fullmatch(text):
        blanks_only = len(set(cells)) == 1 and "+" not in text
        near_nine = len(cells) == 9 or (inside_grid and cells in ("." * 8, "." * 10))
        return cells if blanks_only and near_nine else ""
    strays = len(cells) - count_cells(cells)
    if strays:
        mistyped = strays == 1 and len(cells) == 9 and not cells.startswith("#")
        return cells if mistyped and (inside_grid or CLUE.search(cells)) else None
    return cells if (1 if inside_grid else 5) <= len(cells) <= 12 else None


def _sheet_cells(text: str, *, inside_grid: bool) -> str | None:
    delimiter = max("\t,;|", key=text.count)
    if delimiter not in text:
        return None
    fields = [field.strip(" \t\"'") for field in text.split(delimiter)]
    strays = [field for field in fields if not _SHEET_CELL.fullmatch(field)]
    if strays:
        # Text in the first column above a grid is its title.
        is_title = strays[0] == fields[0] and not inside_grid
        has_clue = any(map(CLUE.fullmatch, fields))
        if len(strays) > 1 or len(fields) != 9 or is_title or not has_clue:
            return None
        stray = CELLS.sub("", strays[0])[:1]
        if not stray.strip():
            return None
        fields[fields.index(strays[0])] = stray
    written = "".join(field[:1] for field in fields)
    if delimiter == "|" and len(fields) in (11, 12, 13) and not fields[0] and not fields[-1]:
        fields = fields[1:-1]  # the table's outer border
        if written == "-" * 10:
            return ""  # the line under the head of a Markdown table that has labels
    # Empty fields among nine cells are spacing, unless the first of ten may be the row's number.
    if len(written) == 9 and not (len(fields) == 10 and fields[0] and fields[-1]):
        return written
    return "".join(field[:1] or EMPTY for field in fields)
