"""Gives an entry the variant that its record names, or that the reader was told.

A record with a rule that cannot be read is refused, and never read without it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from games.engine.errors import BadPuzzle
from games.engine.formats.cages import has_cell_groups, read_cages
from games.engine.formats.entry import Entry, jigsaw_of
from games.engine.formats.errors import BadInput
from games.engine.formats.fields import OTHER_RULES, bare, names_commentary, role_of
from games.engine.formats.small import SMALL
from games.engine.formats.text import normalise
from games.engine.geometry import CLASSIC, FIXED, Geometry, jigsaw, killer

# A field that bears on a record's rules: its name, and its value as JSON gives it.
Rule = tuple[str, Any]

_NOTHING = ("", "0", "false", "no", "null", "none", "[]", "{}")
_OTHER_RULE = re.compile(rf"\b(?:{OTHER_RULES})(?:s|sudoku)?\b")
_VARIANTS = {
    "killer": re.compile("killer|cages|杀手"),
    "jigsaw": re.compile("jigsaw|irregular|squiggly|锯齿|不规则"),
    "diagonal": re.compile("diagonal|^sudokux$|^x(?:sudoku)?$|对角"),
}
# What a `variant` may say without adding a rule: a plain name, a level, a unit, or a mere label.
_PLAIN = re.compile(
    r"(?:classic(?:al)?|standard|normal|regular|default|vanilla|traditional|original|basic|plain"
    r"|sudoku|经典|标准|普通|传统|数独|easy|medium|hard|expert|master|简单|中等|困难"
    r"|(?:row|col(?:umn)?|boxe?|block)s?|unique|(?P<size>4x4|6x6|9x9|3x3)|\W)*|[a-z]?\d*"
)
_NO_RULE = re.compile(
    r"(?:anti-?)?diagonal(?:ly)?[\W_]*symmetr|symmetry\W*diagonal"
    r"|\b(?:no|without) (?:diagonal|killer|jigsaw|cage)s?"
    r"(?: constraints?| rules?)?(?= *(?:[.,;)]|$))"
)
_SUM_OF_A_GRID = 405
_SIDE_BY_SIDE = re.compile(r"([^0])(?=\1)")
_ONE_ABOVE_ANOTHER = re.compile(r"([^0])(?=.{8}\1)")
# The name of a rule whose value is the key that holds its cells.
UNREAD = "unread cells"


def as_variant(entries: Iterable[Entry], variant: str | None) -> Iterator[Entry]:
    """The variant is for 81 plain cells. An entry whose content shows another keeps its own."""
    for entry in entries:
        is_open = entry.geometry == CLASSIC and not entry.is_named
        yield with_shape(entry, [("variant", variant)]) if variant and is_open else entry


def with_shape(entry: Entry, fields: Iterable[Rule]) -> Entry:
    """The fields go from the outermost to the record's own."""
    rules = [(name, value) for name, value in fields if _is_rule(name, value)]
    if not rules:
        return entry
    try:
        return _shaped(entry, rules)
    except BadPuzzle as fault:
        return Entry(entry.line, None, entry.error or fault)


def rules_in(name: str, value: object) -> Iterator[Rule]:
    """The rules in a JSON field that holds no puzzle."""
    rules = list(_named_rules(name, value))
    yield from rules
    if all(role_of(key) != "regions" for key, _value in rules) and has_cell_groups(name, value):
        yield UNREAD, name or "cells"


def _named_rules(name: str, value: object) -> Iterator[Rule]:
    role = role_of(name)
    if not is_set(value):
        return
    if role in ("cages", "regions"):
        yield name, value
    elif rule := rule_by_content(value):
        yield rule
    elif names_commentary(name):
        for inner in value.values() if isinstance(value, dict) else ():
            yield from _named_rules(name, inner)
    elif isinstance(value, dict):
        if role == "flag" and any(map(is_set, _scalars(value))):
            yield name, True
        for key, inner in value.items():
            if role == "constraints" and not role_of(key) and is_set(inner):
                yield name, bare(key)
            yield from _named_rules("type" if role and key == "name" else key, inner)
    elif isinstance(value, list) and role in ("constraints", "kind"):
        yield from (_listed_rule(name, item) for item in value)
    elif role:
        yield name, value


def _listed_rule(name: str, item: object) -> Rule:
    if isinstance(item, dict):
        return "constraints", bare(str(item.get("type") or item.get("name") or name))
    return name, item


def rule_by_content(value: object) -> Rule | None:
    """Regions and lists of sums show what they are, under any name."""
    if isinstance(value, str):
        return ("regions", value) if are_regions("".join(value[:400].split())) else None
    if not isinstance(value, list) or not 0 < len(value) <= len(CLASSIC.cells):
        return None
    if isinstance(first := value[0], dict) and "cells" in first and first.keys() & {"sum", "total"}:
        return "sums", True
    cages = [list(each.values()) if isinstance(each, dict) else each for each in value]
    if all(isinstance(cage, list) and list in map(type, cage) for cage in cages):
        total = sum(part for cage in cages for part in cage if isinstance(part, int))
        return ("sums", True) if total == _SUM_OF_A_GRID else None
    labels = _labels(value) if len(value) in (9, 81) and not isinstance(first, dict) else []
    return ("regions", value) if len(labels) == 81 and are_regions("".join(labels)) else None


def are_regions(labels: str) -> bool:
    """Whether 81 cells are a jigsaw's labels. In a puzzle, only blanks lie beside their like."""
    if len(labels) != len(CLASSIC.cells) or len(_SIDE_BY_SIDE.findall(labels)) < 20:
        return False
    sizes = Counter(labels).values()
    are_even = len(sizes) in (8, 9, 10) and max(sizes) <= 2 * CLASSIC.size
    return are_even and len(_ONE_ABOVE_ANOTHER.findall(labels)) >= 20


def is_set(value: object) -> bool:
    return bool(value) and not (isinstance(value, str) and value.strip().casefold() in _NOTHING)


def _is_rule(name: str, value: object) -> bool:
    role = role_of(name)
    # "killer": 12 counts such puzzles, and "regions": 9 the boxes.
    is_count = role in ("flag", "regions") and re.fullmatch("[2-9]|[1-9][0-9]{1,5}", str(value))
    return name == UNREAD or (bool(role) and is_set(value) and not is_count)


def _shaped(entry: Entry, rules: list[Rule]) -> Entry:
    by_role = {role_of(name): value for name, value in rules}
    names: set[str] = set()
    for name, value in rules:
        if name == UNREAD:
            raise _other_rule(value)
        if role_of(name) == "flag" and bare(name).startswith("cage"):
            if "cages" not in by_role:
                raise BadInput("other_rule", rule="cages")
        else:
            names.update(_variants_named(name, value))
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
        for written in [name] if role == "flag" else _scalars(value):
            text = _NO_RULE.sub("", "".join(normalise([written[:1000]])).casefold())
            # Each word, and each two joined, as in "anti-knight".
            words = re.findall("[a-z]+", text)
            joined = map("".join, pairwise(words))
            if other := _OTHER_RULE.search(" ".join([*words, *joined])):
                raise BadInput("other_rule", rule=other[0])
            known = [variant for variant, sign in _VARIANTS.items() if sign.search(bare(text))]
            yield from known
            is_name = role == "variant" or (role == "constraints" and " " not in text)
            if is_name and (plain := _PLAIN.fullmatch(bare(text))):
                yield plain["size"] if plain["size"] in FIXED else "classic"
            elif (is_name or role == "flag") and not known:
                raise _other_rule(written)


def _other_rule(written: str) -> BadInput:
    return BadInput("other_rule", rule="".join(filter(str.isprintable, written[:40])))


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
        return killer(read_cages(cages))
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
    """Regions come as one string, as rows, as a value for each cell, or as nine lists of cells."""
    values, numbers = list(_scalars(regions)), list(map(str, CLASSIC.cells))
    if sorted(values) == sorted(numbers):
        return [str(values.index(number) // CLASSIC.size) for number in numbers]
    return values if len(values) > CLASSIC.size else list("".join("".join(values).split()))
