"""Recognises a line as one row of a grid."""

import re
from typing import NamedTuple

from games.engine.formats.entry import CELL
from games.engine.formats.one_line import strip_separators

EMPTY = " "  # a spreadsheet's cell with nothing in it

_LABEL = re.compile(r"^\s*(?:[A-J]|r(?:ow)? ?[1-9])(?:\s*[|:,;\t]| )", re.IGNORECASE)
_REMARK = re.compile(r"(?: |\t(?!#[A-Z]))(?:#|//|<-).*")
_DATE = re.compile(r"\W*(?:(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\W*")
_RULE = re.compile(r"[-=+|*:._~'\s]*")
_CELL = re.compile(CELL)
_SHEET_CELL = re.compile(rf"{CELL}?|[0-9](?:[.,]0+)?(?:[eE]\+0+)?")
_CLUE = re.compile("[1-9]")


class Row(NamedTuple):
    line: int
    cells: str
    after_gap: bool = False

    @property
    def is_doubtful(self) -> bool:
        """Whether this could be a spacer or a drawn line, as well as a row of blanks."""
        return set(self.cells) <= {EMPTY, "-", "_", "*"}


def row_cells(text: str, *, inside_grid: bool) -> str | None:
    """The row's cells as written, "" for a drawn line, or None for any other text."""
    if not inside_grid and _DATE.fullmatch(text):
        return None
    text = _LABEL.sub("", _REMARK.sub("", text), count=1)
    sheet = _sheet_cells(text, inside_grid=inside_grid)
    if sheet is not None:
        return sheet
    cells = strip_separators(text)
    if _RULE.fullmatch(text):
        blanks_only = len(set(cells)) == 1 and "+" not in text
        near_nine = len(cells) == 9 or (inside_grid and cells in ("." * 8, "." * 10))
        return cells if blanks_only and near_nine else ""
    strays = len(cells) - len(_CELL.findall(cells))
    if strays:
        mistyped = strays == 1 and len(cells) == 9 and not cells.startswith("#")
        return cells if mistyped and (inside_grid or _CLUE.search(cells)) else None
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
        has_clue = any(map(_CLUE.fullmatch, fields))
        if len(strays) > 1 or len(fields) != 9 or is_title or not has_clue:
            return None
        stray = _CELL.sub("", strays[0])[:1]
        if not stray.strip():
            return None
        fields[fields.index(strays[0])] = stray
    written = "".join(field[:1] for field in fields)
    if len(written) == 9:
        return written
    if delimiter == "|" and len(fields) == 11 and not fields[0] and not fields[-1]:
        fields = fields[1:-1]  # the table's outer border
    return "".join(field[:1] or EMPTY for field in fields)
