"""Recognises a line as a row of a grid, or of grids side by side, less its labels and remarks."""

import re
from typing import NamedTuple

from games.engine.formats.entry import (
    CELL,
    CELLS,
    CLUE,
    candidate_cells,
    count_cells,
    strip_separators,
)
from games.engine.formats.lines import without_placed

EMPTY = " "  # a spreadsheet's cell with nothing in it

_LONGEST_ROW = 300
# A quick look that most lines fail: a short word with several digits, or a cell's nine places.
_MAY_BE_CANDIDATES = re.compile(
    r"(?<![0-9.])[1-9](?:[-+()]?[1-9]){1,8}(?![0-9.])|^\W*[1.0][2.0][3.0][4.0][5.0][6.0][7.0][8.0]"
)
_DATE = re.compile(r"\W*(?:(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d)\W*")
DRAWN_LINE = re.compile(r"[-=+|*:._~'\s]*")
_SHEET_CELL = re.compile(rf"{CELL}?|[0-9](?:[.,]0+)?(?:[eE]\+0+)?")

BESIDE = "&"  # joins the rows of grids that stand side by side

_LONGEST_LINE = 200
_MAX_GRIDS_BESIDE = 5
_ARROW = re.compile(r"\s(?:-+>|=+>|→)\s")
_CELLS_AND_BARS = re.compile(rf"(?:{CELL}|[\s|])+")
_PIECE = re.compile(rf"([\s|]*+)({CELL}+)")

_ROW_NAME = r"[A-J]|(?:r|row|line)\ ?[0-9]|第?\ ?[1-9一二三四五六七八九]\ ?行|行\ ?[1-9]"
_LABEL = re.compile(
    rf"""^(\s*+\|)?\s*+(?:
        "(?:{_ROW_NAME})"\s*[,;\t]
      | [(\[]?(?:{_ROW_NAME})(?:[.)\]]?\ *[|:=,;\t]|[.)\]]?\ |[)\]])
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\s*[1-9]\.\s+(?=(?:[\s|]*+[0-9._*xX?-]){9}[\s|]*(?:$|[(\w]{2}\D))")
_BOLD = re.compile(r"(?<=\|) *\*\*(\w{1,5})\*\* *(?=\|)")
# In a candidate grid, "#" marks a cell and more cells follow.
_COMMENT = re.compile(r"(?: |\t(?!#[A-Z]))(?:#(?![1-9]{2,9}\s+(?:\||\W?[1-9]+\s))|//|<-).*")
_IN_BRACKETS = re.compile(r"^((?:[\s|,;]*+[0-9._*xX?-]){9,11}+[\s|]*+)[(\[].*")
# A remark starts with a word, which a dash, a bracket or a number may lead.
_WORDS = re.compile(
    r"""(?:[ ,;\t]|(?<=\|))(?:(?:-{1,2}\ |[-=]>|[*←→])\ *+|\d{2}\ |\d\.\d\ )?["'(\[]?
        (?![xX]+(?:[\s\d|,;.]|$))[^\W\d_].*""",
    re.VERBOSE,
)
_DECIMALS = r"\d\d?\.\d\d?(?:/\d\d?\.\d\d?)*"
# A whole number is told from further cells only by the wide gap after exactly nine.
_RATED = re.compile(
    rf"""((?:[\s|]*+[0-9._*xX?-]){{9,11}}(?:\ *\|)?)\s+{_DECIMALS}\s*
      | ((?:[\s|]*+[0-9._*xX?-]){{9}}(?:\ *\|)?)\ {{2,}}[1-9]\d{{1,4}}\s*
      | ((?:[\ "]*+[0-9._*xX?-]?[\ "]*+[,;\t]){{8,9}}[\ "]*+[0-9._*xX?-]?[\ "]*+)
        [,;\t]"?\d\d?\.[1-9]\d?"?\s*""",
    re.VERBOSE,
)
_MAX_TAGS = 20
_POST_TAG = re.compile(
    r"""\[/?(?:code|pre|tt|quote|spoiler|font|size)(?:[=:\ ][^\[\]]{0,60})?\]
      | </?(?:code|pre|tt)(?:\ [^<>]{0,60})?> | ```""",
    re.IGNORECASE | re.VERBOSE,
)

_NUMBERINGS = ("123456789", "012345678", "987654321")
_COLUMN_NUMBERS = re.compile(r".?123456789|.?012345678")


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


def rows_side_by_side(text: str) -> str | None:
    """The line's rows of nine cells, joined by BESIDE, if it has several and nothing else."""
    if len(text) > _LONGEST_LINE:
        return None
    rows = _sheet_rows(text) or _drawn_rows(_ARROW.sub("  ", text))
    return BESIDE.join(rows) if 2 <= len(rows) <= _MAX_GRIDS_BESIDE else None


def _drawn_rows(text: str) -> list[str]:
    if not _CELLS_AND_BARS.fullmatch(text):
        return []
    pieces = _PIECE.findall(text.rstrip(" \t|"))
    rows: list[str] = []
    while pieces:
        gap, first = pieces[0]
        count = 9 // len(first)
        cells = [piece for _gap, piece in pieces[:count]]
        pieces = pieces[count:]
        if {len(piece) for piece in cells} != {len(first)} or len("".join(cells)) != 9:
            return []
        # With no wider gap between the rows, this may be one puzzle that is wrapped over lines.
        is_plain_pair = count == 1 and len(rows) == 1 and not pieces
        if rows and len(gap) < 2 and not is_plain_pair and (count, gap) != (1, "\t"):
            return []
        rows.append("".join(cells))
    return rows


def _sheet_rows(text: str) -> list[str]:
    """In a spreadsheet, one empty column parts the grids."""
    fields = [field.strip(' "') for field in text.split(max(",;\t", key=text.count))]
    cells = "".join(field or "0" for field in fields)
    are_cells = count_cells(cells) == len(cells) == len(fields)
    if len(fields) % 10 != 9 or any(fields[9::10]) or not are_cells:
        return []
    # Empty columns to the right of a single grid are a margin.
    return [cells[at : at + 9] for at in range(0, len(cells), 10)] if any(fields[10:]) else []


def without_label(text: str) -> str:
    """The row less its letter or name. A bare number is known for a label only by its grid."""
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    text = _LIST_NUMBER.sub("", _COMMENT.sub("", text))
    # A table keeps its outer border, which tells an empty cell from a margin.
    return _IN_BRACKETS.sub(r"\1", _LABEL.sub(r"\1", text))


def without_rating(text: str) -> str:
    rated = _RATED.fullmatch(text)
    return rated[rated.lastindex or 0] if rated else text


def between_tags(text: str) -> list[str]:
    """The line's pieces around a forum's tags, which may share a line with a grid's row."""
    return [piece for piece in _POST_TAG.split(text, _MAX_TAGS) if piece.strip()] or [text]


def without_words(text: str) -> str:
    return _WORDS.sub("", text, count=1)


def numbers_columns(cells: str) -> bool:
    return bool(_COLUMN_NUMBERS.fullmatch(cells.strip()))


def without_row_numbers(rows: list[str]) -> list[str]:
    """Nine rows less a column that counts them, on the left, on the right or on both sides."""
    if len(rows) != 9:
        return rows
    left = min(len(row) - len(row.lstrip()) for row in rows)
    if _counts_rows(rows, left) and max(map(len, rows)) - left > 9:
        rows = [row[left + 1 :] for row in rows]
    right = max(len(row.rstrip()) for row in rows) - 1
    if right >= 9 and _counts_rows(rows, right):
        rows = [row[:right] for row in rows]
    return rows


def _counts_rows(rows: list[str], column: int) -> bool:
    return "".join(row[column : column + 1] for row in rows) in _NUMBERINGS
