"""Gives an entry the variant that its record names, or that the reader was told.

A record with a rule that cannot be read is refused, and never read without it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from games.engine.errors import BadPuzzle
from games.engine.formats.entry import Entry, jigsaw_of
from games.engine.formats.errors import BadInput
from games.engine.formats.fields import OTHER_RULES, bare, role_of
from games.engine.formats.small import SMALL
from games.engine.geometry import CLASSIC, FIXED, Cage, Geometry, jigsaw, killer

# A record's fields by name, with values as JSON gives them.
Fields = Mapping[str, Any]

_NOTHING = ("", "0", "false", "no", "null", "none", "[]", "{}")
_OTHER_RULE = re.compile(rf"\b(?:{OTHER_RULES})(?:s|sudoku)?\b")
_VARIANTS = {
    "killer": re.compile("killer"),
    "jigsaw": re.compile("jigsaw|irregular"),
    "diagonal": re.compile("diagonal|^sudokux$|^x(?:sudoku)?$"),
}
_PLAIN = re.compile(
    r"(?:classic|standard|normal|regular|default|vanilla)?(?:sudoku)?(?P<size>4x4|6x6|9x9|3x3)?"
)
_SIDE_BY_SIDE = re.compile(r"([^0])(?=\1)")
_ONE_ABOVE_ANOTHER = re.compile(r"([^0])(?=.{8}\1)")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")


def as_variant(entries: Iterable[Entry], variant: str | None) -> Iterator[Entry]:
    """The variant is for 81 plain cells. An entry whose content shows another keeps its own."""
    for entry in entries:
        is_open = entry.geometry == CLASSIC and not entry.is_named
        yield with_shape(entry, {"variant": variant}) if variant and is_open else entry


def with_shape(entry: Entry, fields: Fields) -> Entry:
    fields = {name: value for name, value in fields.items() if role_of(name) and is_set(value)}
    if not fields:
        return entry
    try:
        return _shaped(entry, fields)
    except BadPuzzle as fault:
        return Entry(entry.line, None, entry.error or fault)


def are_regions(labels: str) -> bool:
    """Whether 81 cells are a jigsaw's labels. In a puzzle, only blanks lie beside their like."""
    if len(labels) != len(CLASSIC.cells) or len(_SIDE_BY_SIDE.findall(labels)) < 20:
        return False
    return len(set(labels)) in (8, 9, 10) and len(_ONE_ABOVE_ANOTHER.findall(labels)) >= 20


def is_set(value: object) -> bool:
    return bool(value) and not (isinstance(value, str) and value.strip().casefold() in _NOTHING)


def _shaped(entry: Entry, fields: Fields) -> Entry:
    names = {each for name, value in fields.items() for each in _variants_named(name, value)}
    by_role = {role_of(name): value for name, value in fields.items()}
    labels = _labels(by_role.get("regions", ""))
    if labels and jigsaw(labels).regions not in (each.regions for each in FIXED.values()):
        names.add("jigsaw")
    # Plain cells of any size are "classic", and so is many a record that has cages.
    variant, *others = sorted(names - {"classic"}) or [entry.geometry.variant]
    if others or (entry.is_named and variant != entry.geometry.variant):
        raise BadInput("other_rule", rule=" + ".join(sorted({*names, variant} - {"classic"})))
    if entry.is_named or not names:
        return entry
    if error := _size_fault(entry, variant):
        return Entry(entry.line, None, error)
    return replace(entry, geometry=_geometry(variant, labels, by_role.get("cages")), is_named=True)


def _variants_named(name: str, value: object) -> Iterator[str]:
    role = role_of(name)
    if role == "cages":
        yield "killer"
    elif role != "regions":
        for text in [name] if role == "flag" else _scalars(value):
            # Each word, and each two joined, as in "anti-knight".
            words = re.findall("[a-z]+", text.casefold()[:1000])
            joined = map("".join, pairwise(words))
            if other := _OTHER_RULE.search(" ".join([*words, *joined])):
                raise BadInput("other_rule", rule=other[0])
            known = [variant for variant, sign in _VARIANTS.items() if sign.search(bare(text))]
            yield from known
            if role == "variant" and (plain := _PLAIN.fullmatch(bare(text))):
                yield plain["size"] if plain["size"] in FIXED else "classic"
            elif role != "kind" and not known:
                raise BadInput("other_rule", rule=text[:40])


def _size_fault(entry: Entry, variant: str) -> BadPuzzle | None:
    expected = len(FIXED.get(variant, CLASSIC).cells)
    error = entry.error
    if entry.puzzle is not None and len(entry.puzzle) != expected:
        error = BadPuzzle("cell_count", count=len(entry.puzzle))
    if error and error.cause == "cell_count" and expected in SMALL:
        count = error.details["count"]
        if count == expected and "digit" in error.details:
            size = SMALL[expected].size
            return BadPuzzle("digit_too_large", digit=error.details["digit"], size=size)
        if count != expected:
            return BadPuzzle("small_cell_count", count=count, cells=expected)
    return error


def _geometry(variant: str, labels: list[str], cages: object) -> Geometry:
    if variant == "killer":
        return killer(_cages(cages))
    if variant != "jigsaw":
        return FIXED[variant]
    if not labels:
        raise BadInput("missing_regions")
    if len(labels) != len(CLASSIC.cells):
        raise BadPuzzle("region_cells", count=len(labels), cells=len(CLASSIC.cells))
    return jigsaw_of(labels)


def _scalars(value: object) -> Iterator[str]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list | dict):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
        elif value not in (None, ""):
            yield str(value)


def _labels(regions: object) -> list[str]:
    """Regions come as one string, as rows, or as a value for each cell."""
    values = list(_scalars(regions))
    return values if len(values) > CLASSIC.size else list("".join("".join(values).split()))


def _cages(records: object) -> list[Cage]:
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
    """A cell's number, or its row and column, all from 0."""
    if isinstance(cell, dict):
        cell = [cell["row"], cell.get("col", cell.get("column"))]
    row, column = map(_number, cell) if isinstance(cell, list) else divmod(_number(cell), 9)
    if max(row, column) >= CLASSIC.size:
        raise ValueError(cell)
    return row * CLASSIC.size + column


def _number(value: object) -> int:
    if isinstance(value, list | dict) or not (whole := _WHOLE_NUMBER.fullmatch(str(value))):
        raise ValueError(value)
    return int(whole[1])
