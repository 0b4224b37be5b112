"""Recognises a line that holds one row of each of several grids."""

import re

from games.engine.formats.entry import CELL, count_cells

BESIDE = "&"  # joins the rows of grids that stand side by side

_LONGEST_LINE = 200
_MAX_GRIDS_BESIDE = 5
_ARROW = re.compile(r"\s(?:-+>|=+>|→)\s")
_CELLS_AND_BARS = re.compile(rf"(?:{CELL}|[\s|])+")
_PIECE = re.compile(rf"([\s|]*+)({CELL}+)")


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
