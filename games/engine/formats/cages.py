"""Reads a record's cages, and notices groups of cells that it keeps in any other way."""

import json
import math
import re
from collections.abc import Iterator
from itertools import combinations, islice

from games.engine.formats.errors import BadInput
from games.engine.formats.fields import bare, names_commentary, names_play, role_of
from games.engine.formats.text import MAX_DEPTH
from games.engine.geometry import CLASSIC, Cage

_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_ROW_AND_COLUMN = re.compile(r"r([1-9])c([1-9])", re.IGNORECASE)
_CELL_NAMES = re.compile(r"(?:[a-jr][0-9]\W{0,2}){1,16}", re.IGNORECASE)
_UNITS = {frozenset(unit) for unit in CLASSIC.units}


def read_cages(records: object) -> list[Cage]:
    if records is None:
        raise BadInput("missing_cages")
    if isinstance(records, str):
        records = json_in(records)
    if not isinstance(records, list):
        raise BadInput("broken_cages", number=1)
    cages = []
    for number, record in enumerate(records, start=1):
        try:
            cages.append(Cage(_number(record["sum"]), _cells(record["cells"])))
        except (KeyError, TypeError, ValueError):
            raise BadInput("broken_cages", number=number) from None
    return cages


def json_in(text: str) -> object:
    """None if the text is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _cells(cells: object) -> tuple[int, ...]:
    if not isinstance(cells, list) or not cells:
        raise ValueError(cells)
    return tuple(map(_cell, cells))


def _cell(cell: object) -> int:
    """A cell's number or its row and column, all from 0, or its name, such as r1c1."""
    if isinstance(cell, dict):
        cell = [cell["row"], cell.get("col", cell.get("column"))]
    elif isinstance(cell, str) and (named := _ROW_AND_COLUMN.fullmatch(cell)):
        cell = [int(named[1]) - 1, int(named[2]) - 1]
    row, column = map(_number, cell) if isinstance(cell, list) else divmod(_number(cell), 9)
    if max(row, column) >= CLASSIC.size:
        raise ValueError(cell)
    return row * CLASSIC.size + column


def _number(value: object) -> int:
    if isinstance(value, list | dict) or not (whole := _WHOLE_NUMBER.fullmatch(str(value))):
        raise ValueError(value)
    return int(whole[1])


def has_cell_groups(name: str, value: object) -> bool:
    """Whether a field marks groups of cells, as cages, lines and dots do under any name."""
    groups = list(islice(_groups(name, value, depth=0), 2))
    # One list under another name may be ids or scores.
    return len(groups) == 2 or any(bare(key).endswith("cells") for key in groups)


def _groups(name: str, value: object, depth: int) -> Iterator[str]:
    """The key of each. Rules that have a name are read or refused by that name."""
    if isinstance(value, str) and value.startswith("["):
        value = json_in(value)
    if not isinstance(value, list | dict | str) or depth > MAX_DEPTH:
        return
    if role_of(name) in ("cages", "regions", "flag") or names_commentary(name) or names_play(name):
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _groups(key, inner, depth + 1)
    elif depth and (_names_cells(name, value) or _is_group(name, value)):
        yield name
    elif isinstance(value, list):
        for item in value:
            yield from _groups(name, item, depth + 1)


def _names_cells(name: str, value: object) -> bool:
    """Whether a key such as `cells` has a cell in another notation: A1, r1c1r1c2, or x and y."""
    if not bare(name).endswith("cells"):
        return False
    if isinstance(value, str):
        return bool(_CELL_NAMES.fullmatch(value))
    items = value if isinstance(value, list) and len(value) < CLASSIC.size else []
    return any(isinstance(item, dict) or _CELL_NAMES.fullmatch(str(item)) for item in items)


def _is_group(name: str, items: list[object] | str) -> bool:
    try:
        cells = set(_cells(items)) if len(items) <= CLASSIC.size else set()
    except (KeyError, TypeError, ValueError):
        return False
    if not cells or len(cells) < len(items) or cells in _UNITS:
        return False
    # A row of a grid or a cell's candidates would pass for the first cells.
    may_be_digits = max(cells) <= CLASSIC.size and all(str(item).isdecimal() for item in items)
    if bare(name).endswith("cells"):
        return not may_be_digits or len(cells) < 4
    places = [divmod(cell, CLASSIC.size) for cell in cells]
    touching = sum(math.dist(*pair) < 2 for pair in combinations(places, 2))
    return not may_be_digits and touching >= max(1, len(cells) - 1)
