"""Tells a 4×4 or a 6×6 from a piece of a classic puzzle, and finds one within a line."""

import re

from games.engine.formats.entry import (
    _ZEROS,
    CELL,
    CELLS,
    CLUE,
    Entry,
    bad_puzzle,
    entry_of,
    split_pieces,
    strip_separators,
)
from games.engine.geometry import FIXED, Geometry
from games.engine.typos import clashing_cells

SMALL = {len(geometry.cells): geometry for geometry in FIXED.values() if geometry.size < 9}

_MAX_SMALL_LINE = 400
_SMALL_RUN = re.compile(rf"(?<![\w.*?\-])(?:{CELL}{{36}}|{CELL}{{16}})(?![\w.*?\-])")
_SMALL_ROWS = re.compile(
    rf"(?<![\w.*?\-/])(?:(?:{CELL}{{6}}[/| ]){{5}}{CELL}{{6}}|(?:{CELL}{{4}}[/| ]){{3}}{CELL}{{4}})"
    rf"(?![\w.*?\-]|[/| ]{CELL}{{4}})"
)
# A classic row and its labels can stand among the empty columns of a sheet.
_WIDEST_CLASSIC_ROW = 11


def small_entry(line: int, cells: str) -> Entry | None:
    """The entry of 16 or 36 cells, unless they look more like a classic puzzle that broke off."""
    geometry = SMALL.get(len(cells))
    digits = cells.translate(_ZEROS)
    if geometry is None or not re.fullmatch("[0-9]+", digits):
        return None
    too_high = set(digits) - set("0" + geometry.digits)
    if not too_high:
        return Entry(line, digits, None, geometry)
    digit = max(too_high)
    if len(too_high) == 1 and is_plausible(digits.replace(digit, "0"), geometry):
        return bad_puzzle(line, "digit_too_large", digit=int(digit), size=geometry.size)
    return None


def entry_of_any_size(line: int, cells: str) -> Entry:
    return small_entry(line, cells) or entry_of(line, cells)


def is_plausible(digits: str, geometry: Geometry) -> bool:
    """Whether there are a puzzle's worth of givens, and none clash."""
    return len(CLUE.findall(digits)) >= len(digits) // 5 and not clashing_cells(digits, geometry)


def find_small(line: int, text: str) -> list[Entry]:
    """The small puzzles in a line that has no classic one."""
    if not min(SMALL) <= len(text) <= _MAX_SMALL_LINE or not CLUE.search(text):
        return []
    if entry := small_entry(line, _small_sheet_cells(text) or _evenly_split_cells(text)):
        return [entry]
    found = []
    for run in _SMALL_RUN.findall(text) + _SMALL_ROWS.findall(text):
        entry = small_entry(line, strip_separators(run))
        # Beside other text, digits with a clash are likelier to be an id or a time.
        is_doubtful = run.isdigit() and not re.search(rf"{run}\s+#", text)
        if entry and (
            not is_doubtful or entry.error or is_plausible(entry.puzzle or "", entry.geometry)
        ):
            found.append(entry)
    return [entry for entry in found if not entry.is_full] or found


def _evenly_split_cells(text: str) -> str:
    """The cells of a line that has nothing else, parted into cells, boxes or rows."""
    pieces = split_pieces(text)
    lengths = set(map(len, pieces))
    cells = "".join(pieces)
    is_even = len(lengths) == 1 and lengths <= {1, 2, 3, 4, 6, 16, 36}
    return cells if is_even and CELLS.fullmatch(cells) else ""


def _small_sheet_cells(text: str) -> str:
    fields = [field.strip(' "[]') for field in text.split(max(",;\t", key=text.count))]
    cells = "".join(field or " " for field in fields)
    is_row = len(cells) == len(fields) and len(cells) in SMALL
    return cells if is_row and len(cells.strip()) > _WIDEST_CLASSIC_ROW else ""
