"""Reads the links of f-puzzles and SudokuPad, which hold a puzzle as packed JSON.

A rule can hide in any key or drawing, so a key that is not known to be harmless refuses the puzzle.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from games.engine.errors import BadPuzzle
from games.engine.formats.entry import Entry, jigsaw_of, one_line, refusal
from games.engine.formats.errors import BadInput
from games.engine.formats.lz_string import unpack
from games.engine.formats.rule_names import (
    NO_CAGE,
    NO_REGION,
    NO_SUM,
    UNDRAWN_DIAGONAL,
    mixture,
    other_rules,
)
from games.engine.formats.rules import json_in, other_rules_in, read_cages
from games.engine.geometry import CLASSIC, FIXED, Geometry, jigsaw, killer

MAX_UNPACKED = 100_000  # characters; the largest of 55 real links has 22,000

_LONGEST_TITLE = 100
_LONGEST_QUOTE = 120
_BY_SIZE = {4: FIXED["4x4"], 6: FIXED["6x6"], 9: CLASSIC}

Record = dict[str, Any]

_PAD = r"(?:sudokupad\.app|app\.crackingthecryptic\.com)/(?:sudoku/?|webapp/)?(?:\?puzzleid=)?"
# Packed JSON starts with "N4", by which it is known on any other host too.
_BEFORE_DATA = re.compile(
    rf"(?i:f-puzzles\.com/?\?load=|{_PAD}fpuz(?:zles)?)|(?:load=|fpuz(?:zles)?)(?=N4)|^(?=N4Ig)"
)
_QUICK_LOOK = re.compile("N4|puz")
# It may repeat the link, whole or cut short.
_MARKDOWN_LABEL = re.compile(r"\[[^\[\]]*+\](?=\(<?http)")
_PADS_OWN_FORM = re.compile(rf"{_PAD}(?:scl|ctc|scf|classic)[^\s?#]{{20}}", re.IGNORECASE)
_SHORT_LINK = re.compile(
    rf"(?:{_PAD}|f-puzzles\.com/?\?id=|\b(?:tinyurl\.com|bit\.ly|git\.io)/)\w", re.IGNORECASE
)

_DIAGONALS = ("diagonal+", "diagonal-")
_READ = {"size", "grid", "title", "author", "ruleset", "killercage"}
# The answer, and the settings of the setter's solver.
_HARMLESS = {"solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_READ_IN_CELL = {"value", "given", "region"}
# A solver's own marks. A setter's are `givenPencilMarks`, and the colours `c` and `cArray`.
_HARMLESS_IN_CELL = {"centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray"}
_KNOWN_IN_CAGE = {"cells", "value", "outlineC", "fontC"}
# SudokuPad takes a drawn cage with such a label for a field, and does not draw it.
_FIELD_IN_CAGE = re.compile(r"(title|author|rules|solution|msgcorrect):\s*(.+)", re.DOTALL)

_USUAL_RULES = re.compile(
    r"\b(?:normal|standard|classic|regular) (?:\w+ ){0,2}rules(?: apply)?\W*", re.IGNORECASE
)
_CHESS_MOVE = re.compile(r"\b(knight|king(?=['’]?s?['’]?[ -]move)|(?<=chess )king)")


def find_links(line: int, text: str) -> list[Entry]:
    """The entry of each link in the line that holds a puzzle."""
    if not _QUICK_LOOK.search(text):
        return []
    # A link inside another, as mail programs make them, is encoded twice.
    text = unquote(unquote(_MARKDOWN_LABEL.sub("", text)))
    return [_entry(line, packed) for packed in _BEFORE_DATA.split(text.strip())[1:]]


def refuse_other_links(line: int, text: str) -> list[Entry]:
    """For a line with no puzzle. Only their servers know what short links lead to."""
    if _PADS_OWN_FORM.search(text):
        return [refusal(line, "sudokupad_form")]
    is_short = _SHORT_LINK.search(text) and not text.startswith("# ")
    return [refusal(line, "short_link")] if is_short else []


def _entry(line: int, packed: str) -> Entry:
    try:
        record = _record(json_in(unpack(packed, MAX_UNPACKED)))
        cells = _cells(record)
        if keys := list(_other_rules(record, cells)):
            raise other_rules(keys)
        geometry = _geometry(record, cells)
        puzzle = "".join(_clue(cell, geometry.size) for cell in cells)
    except BadPuzzle as error:
        return Entry(line, None, error)
    return Entry(
        line,
        puzzle,
        geometry=geometry,
        is_named=True,
        title=one_line(_text(record, "title"), _LONGEST_TITLE),
        author=one_line(_text(record, "author"), _LONGEST_TITLE),
        written_rules=one_line(_USUAL_RULES.sub("", _ruleset(record)), _LONGEST_QUOTE),
    )


def _record(value: object) -> Record:
    """With the fields that are written as cages among the others, and the empty ones left out."""
    if not isinstance(value, dict):
        raise BadInput("broken_link")
    record = {key: inner for key, inner in value.items() if inner}
    for cage in _objects(record.pop("cage", [])):
        if field := _FIELD_IN_CAGE.fullmatch(_text(cage, "value")):
            if field[1] == "rules":
                record["ruleset"] = f"{_ruleset(record)} {field[2]}"
            elif field[1] in _READ:
                record.setdefault(field[1], field[2])
        else:
            record["cage"] = True
    return record


def _objects(value: object) -> list[Record]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise BadInput("broken_link")
    return value


def _text(record: Record, key: str) -> str:
    value = record.get(key)
    return str(value) if isinstance(value, str | int) else ""


def _ruleset(record: Record) -> str:
    if not isinstance(ruleset := record.get("ruleset", ""), str):
        raise BadInput("broken_link")
    return ruleset


def _cells(record: Record) -> list[Record]:
    rows = record.get("grid")
    if not isinstance(rows, list) or record.get("size", len(rows)) != len(rows):
        raise BadInput("broken_link")
    if any(len(_objects(row)) != len(rows) for row in rows):
        raise BadInput("broken_link")
    if len(rows) not in _BY_SIZE:
        raise BadInput("other_size", size=len(rows))
    return [cell for row in rows for cell in row]


def _other_rules(record: Record, cells: list[Record]) -> Iterator[str]:
    diagonals = set(_DIAGONALS) if all(map(record.get, _DIAGONALS)) else set()
    yield from _other_keys(record, _READ | _HARMLESS | diagonals)
    for cell in cells:
        yield from _other_keys(cell, _READ_IN_CELL | _HARMLESS_IN_CELL)
        if cell.get("region", 0) is None:
            yield NO_REGION
    for cage in _objects(record.get("killercage", [])):
        yield from _other_keys(cage, _KNOWN_IN_CAGE)
        if not _text(cage, "value").strip().lstrip("0").isdecimal():
            yield NO_SUM
    ruleset = _ruleset(record).casefold()
    yield from other_rules_in(ruleset)
    if re.search(r"\bdiagonals?\b", ruleset) and not any(map(record.get, _DIAGONALS)):
        yield UNDRAWN_DIAGONAL
    yield from (f"anti{piece}" for piece in _CHESS_MOVE.findall(ruleset))


def _other_keys(record: Record, known: set[str]) -> list[str]:
    return [key for key, value in record.items() if value and key not in known]


def _geometry(record: Record, cells: list[Record]) -> Geometry:
    plain = _BY_SIZE[len(record["grid"])]
    # Only a cell that has left its box needs a region. These count from 0, and -1 is the box.
    labels = [
        _text(cell, "region") if cell.get("region", -1) != -1 else str(int(box) - 1)
        for cell, box in zip(cells, plain.regions, strict=True)
    ]
    signs = {
        plain.variant: plain != CLASSIC,
        "diagonal": _DIAGONALS[0] in record,
        "jigsaw": jigsaw(labels).regions != plain.regions,
        "killer": "killercage" in record,
    }
    variant, *others = [variant for variant, sign in signs.items() if sign] or ["classic"]
    if others:
        raise mixture([variant, *others])
    if variant == "killer":
        return _killer(record["killercage"])
    return jigsaw_of(labels) if variant == "jigsaw" else FIXED[variant]


def _killer(records: list[Record]) -> Geometry:
    cages = read_cages([cage | {"sum": _text(cage, "value").strip()} for cage in records])
    if {cell for cage in cages for cell in cage.cells} != set(CLASSIC.cells):
        raise other_rules([NO_CAGE])
    return killer(cages)


def _clue(cell: Record, size: int) -> str:
    """A value that is not given is the solver's, or the answer."""
    if not cell.get("given") or not cell.get("value"):
        return "0"
    if not re.fullmatch("[0-9]{1,2}", value := _text(cell, "value")):
        raise BadPuzzle("character", character=value[:10])
    if int(value) > size:
        raise BadPuzzle("digit_too_large", digit=int(value), size=size)
    return value[-1]
