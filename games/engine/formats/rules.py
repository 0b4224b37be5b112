"""Gives an entry the variant that its record's fields name, or that the reader was told.

A record with a rule that cannot be read is refused, and never read without it.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice, pairwise
from typing import Any, Literal, cast

from games.engine.errors import BadPuzzle
from games.engine.formats.decoding import MAX_DEPTH, normalise
from games.engine.formats.entry import SMALL, Entry, jigsaw_of
from games.engine.formats.errors import BadInput
from games.engine.formats.rule_names import mixture, other_rules
from games.engine.geometry import CLASSIC, FIXED, Cage, Geometry, jigsaw, killer

Content = Literal["puzzle", "givens", "grid", "answer", "progress", "part", "commentary", "play"]
_PUZZLE = "puzzles?|quiz|quizzes|question|mission|initialboard|题目|谜题"
# The names of columns, keys and elements, by what they hold.
_CONTENTS: dict[Content, str] = {
    "puzzle": _PUZZLE,
    "givens": f"{_PUZZLE}|givens|clues",
    # Under any other name, a few digits are likelier to be an id or a list of figures.
    "grid": "|grids?|board|givens|clues|games?",
    "answer": "answers?|solutions?|solvedboard|答案",
    "progress": "currentboard|progress",
    # Some of a record's rules, rather than a record of its own.
    "part": ".*(constraints|rules|killer|variant|layout|shape|meta|extra|data|config|options).*",
    # How a puzzle was made or is solved. There, "diagonal" or "X" is no rule.
    "commentary": ".*(symmetr|pattern|technique|strateg|hardest|hint|step|stats|statistics).*",
    # What a player did or has left to do. There, a list of cells is no rule.
    "play": ".*(move|history|undo|redo|note|pencil|candidate|select|progress|blank|empty|given"
    "|cluecell|solv|solution|answer|conflict|error).*",
}
_JOINERS = re.compile(r"""[\s_"'-]""")

# The rules that no variant of ours has.
OTHER_RULES = (
    "thermo(?:meter)?|arrow|kropki|sandwich|anti(?:knight|king)|(?:non)?consecutive|windoku|hyper"
    "|disjoint|renban|whisper|palindrome|littlekiller|oddeven|evenodd|greaterthan|extraregion"
    "|samurai|xv"
)
Role = Literal["cages", "regions", "flag", "variant", "constraints", "kind"]
_ROLES: dict[Role, str] = {
    "cages": "(?:killer|sum)?cages?|areas",
    "regions": "(?:jigsaw|irregular|custom)?region(?:s|map|ids)",
    # The name is a rule, which holds unless the value is empty.
    "flag": (
        f"(?:is|has|german)?(?:{OTHER_RULES}|diagonal|jigsaw|irregular|killer|odd|even)"
        "(?:line|dot|sum|cell|group)?s?|(?:cage|killer)[a-z]+|sums|笼子?"
    ),
    "variant": "variants?",
    "constraints": "constraints",
    # Programs keep all sorts under these, so only a value that names a rule counts.
    "kind": "(?:game|puzzle|sudoku)?type|kind|mode|rules?|ruleset",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items()))

# A field that bears on a record's rules: its name, and its value as JSON gives it.
Rule = tuple[str, Any]

_NOTHING = ("", "0", "false", "no", "null", "none", "[]", "{}")
_OTHER_RULE = re.compile(rf"\b({OTHER_RULES})(?:s|sudoku)?\b")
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

_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")
_ROW_AND_COLUMN = re.compile(r"r([1-9])c([1-9])", re.IGNORECASE)
_CELL_NAMES = re.compile(r"(?:[a-jr][0-9]\W{0,2}){1,16}", re.IGNORECASE)
_UNITS = {frozenset(unit) for unit in CLASSIC.units}


@lru_cache(maxsize=256)
def bare(name: str) -> str:
    """The same for `killerCages`, `killer_cages` and `Killer cages`."""
    return _JOINERS.sub("", name.casefold())


@lru_cache(maxsize=1024)
def holds(name: str, *contents: Content) -> bool:
    """Whether a field of this name holds any of these."""
    return any(re.fullmatch(_CONTENTS[content], bare(name)) for content in contents)


@lru_cache(maxsize=256)
def role_of(name: str) -> Role | None:
    """What a field of this name says about its puzzle's rules."""
    found = _ROLE.fullmatch(bare(name))
    return cast("Role", found.lastgroup) if found else None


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
    if all(role_of(key) != "regions" for key, _value in rules) and _has_cell_groups(name, value):
        yield UNREAD, name or "cells"


def _named_rules(name: str, value: object) -> Iterator[Rule]:
    role = role_of(name)
    if not is_set(value):
        return
    if role in ("cages", "regions"):
        yield name, value
    elif rule := rule_by_content(value):
        yield rule
    elif holds(name, "commentary"):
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
            raise other_rules([value])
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
        raise mixture({*names, variant} - {"classic"})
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
            if others := other_rules_in(text):
                raise other_rules(others)
            known = [variant for variant, sign in _VARIANTS.items() if sign.search(bare(text))]
            yield from known
            is_name = role == "variant" or (role == "constraints" and " " not in text)
            if is_name and (plain := _PLAIN.fullmatch(bare(text))):
                yield plain["size"] if plain["size"] in FIXED else "classic"
            elif (is_name or role == "flag") and not known:
                raise other_rules([written])


def other_rules_in(text: str) -> list[str]:
    """The rules that we lack, among words in lower case."""
    # Each word, and each two joined, as in "anti-knight".
    words = re.findall("[a-z]+", text)
    return _OTHER_RULE.findall(" ".join([*words, *map("".join, pairwise(words))]))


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


def _has_cell_groups(name: str, value: object) -> bool:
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
    if role_of(name) in ("cages", "regions", "flag") or holds(name, "commentary", "play"):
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
