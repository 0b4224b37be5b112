"""Reads JSON documents and JSON lines, with puzzles as strings or arrays, at any depth.

A document is parsed whole, so the order of an object's keys never matters. An object's rules hold
for every puzzle within it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, starmap
from typing import Any, NamedTuple

from games.engine.formats.decoding import MAX_DEPTH, normalise
from games.engine.formats.entry import (
    SMALL,
    Entry,
    entry_of,
    entry_of_any_size,
    refusal,
    uneven_row,
)
from games.engine.formats.errors import BadInput
from games.engine.formats.lines import (
    SHORTEST_AMONG_TEXT,
    find_puzzles,
    read_line_form,
    stray_puzzle,
)
from games.engine.formats.rules import (
    Rule,
    holds,
    is_set,
    role_of,
    rule_by_content,
    rules_in,
    with_shape,
)
from games.engine.formats.text_reader import read_plain

MAX_JSON_LENGTH = 100_000_000

_LONGEST_ROW = 12
_MAX_GRIDS_OF_A_RECORD = 8
_STRING_OR_OPENER = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[{]', re.DOTALL)
# Anything else that follows a document is a remark.
_MORE_JSON = re.compile(r'\s*+(?=[]{},"]|\[(?!/)|[^"{}]*+(?:[{}]|"[^"]*+"\s*+:))')


class _RepeatedKey(str):
    """Lets an object keep every value of a key that it repeats."""

    __slots__ = ()
    __hash__ = object.__hash__


def _object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        record[_RepeatedKey(key) if key in record else key] = value
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object_of, strict=False)


class _Found(NamedTuple):
    entry: Entry
    name: str  # of the key that holds it
    rules: tuple[Rule, ...] = ()


def read_json(chunks: Iterable[str], line: int, rules: Sequence[Rule] = ()) -> Iterator[Entry]:
    """A document, or several in a row as jq writes them. One fault refuses them all."""
    pieces, length = [], 0
    for chunk in chunks:
        pieces.append(chunk)
        if (length := length + len(chunk)) > MAX_JSON_LENGTH:
            return iter([refusal(line, "json_too_long", limit=MAX_JSON_LENGTH)])
    text = "".join(pieces)
    documents, end = [], 0
    try:
        while more := _MORE_JSON.match(text, end):
            document, end = _DECODER.raw_decode(text, more.end())
            documents.append(document)
        starts = _start_lines(text, line)
        lines = {id(value): next(starts) for value in _in_order(documents)}
    except (RecursionError, BadInput):
        return iter([refusal(line, "too_deep", limit=MAX_DEPTH)])
    except ValueError as error:
        at = min(getattr(error, "pos", 0), len(text.rstrip()))
        return iter([refusal(line + text.count("\n", 0, at), "broken_json")])
    found = _Walker(lines).items(documents, "", line, is_in_record=False)
    rest = read_plain(text[end:], line + text.count("\n", 0, end))
    return chain((with_shape(each.entry, [*rules, *each.rules]) for each in found), rest)


def _in_order(values: Iterable[object], depth: int = 0) -> Iterator[object]:
    """Every string, array and object, as they are written."""
    if depth > MAX_DEPTH:
        raise BadInput("too_deep")
    for value in values:
        if isinstance(value, (str, list, dict)):
            yield value
            if not isinstance(value, str):
                inside = chain(*value.items()) if isinstance(value, dict) else value
                yield from _in_order(inside, depth + 1)


def _start_lines(text: str, line: int) -> Iterator[int]:
    """The line of each of those, which the parser does not keep."""
    at = 0
    for token in _STRING_OR_OPENER.finditer(text):
        line, at = line + text.count("\n", at, token.start()), token.start()
        yield line


class _Walker:
    def __init__(self, lines: dict[int, int]) -> None:
        self.lines = lines

    def walk(self, value: object, name: str, line: int, *, is_in_record: bool) -> Iterator[_Found]:
        """Within a record, cages are that record's rule and no killer of their own."""
        if not isinstance(value, str) or len(value) > 1:  # Python shares the shortest strings.
            line = self.lines.get(id(value), line)
        if isinstance(value, dict):
            return self.fields(value, line, is_in_record=is_in_record)
        if not isinstance(value, list):
            entries = _read_string(line, _text_of(value), name)
        elif rows := _rows_of(value):
            entries = _read_rows(line, rows, name)
        elif len(value) <= 3 and any(map(rule_by_content, value)):
            unnamed = _object_of([("", item) for item in value])
            return self.fields(unnamed, line, is_in_record=is_in_record)
        else:
            return self.items(value, name, line, is_in_record=is_in_record)
        is_wanted = not holds(name, "answer", "progress")
        return (_Found(entry, name) for entry in entries if is_wanted)

    def items(
        self, items: list[Any], name: str, line: int, *, is_in_record: bool
    ) -> Iterator[_Found]:
        count = 0
        # Records with no puzzle, above the first that has one: a header, unless they are like it.
        leading: list[dict[str, Any]] = []
        for item in items:
            before = count
            for found in self.walk(item, name, line, is_in_record=is_in_record):
                if not count and isinstance(item, dict):
                    yield from (self._missing(one) for one in leading if one.keys() == item.keys())
                count += 1
                yield found
            if isinstance(item, dict) and count == before and not is_in_record:
                if count or holds(name, "puzzle") or any(holds(key, "answer") for key in item):
                    yield self._missing(item, name)
                else:
                    leading.append(item)
        if not count and holds(name, "grid", "puzzle"):
            yield from (_Found(entry, name) for entry in _read_other_grid(line, items))

    def _missing(self, record: dict[str, Any], name: str = "") -> _Found:
        return _Found(refusal(self.lines[id(record)], "missing_puzzle"), name)

    def fields(self, record: dict[str, Any], line: int, *, is_in_record: bool) -> Iterator[_Found]:
        is_record = is_in_record or any(starmap(_is_grid, record.items()))
        rules: list[Rule] = []
        grids: list[_Found] = []
        sources: list[Iterable[_Found]] = []
        for name, value in record.items():
            if len(name) >= min(SMALL):
                entries = _read_string(self.lines[id(name)], name, "")
                sources.append([_Found(entry, "") for entry in entries])
            is_part = (isinstance(value, dict) and holds(name, "part")) or holds(name, "commentary")
            found = self._puzzles_under(name, value, line, is_in_record=is_record or is_part)
            first = list(islice(found, 2))
            sources.append(chain(first, found))
            if not any(
                each.entry.puzzle or each.rules or holds(each.name, "puzzle") for each in first
            ):
                rules += rules_in(name, value)
            elif len(first) == 1 and first[0].entry.puzzle and not first[0].rules:
                grids += first
        grids = grids if len(grids) <= _MAX_GRIDS_OF_A_RECORD else []
        # A collection's variant is for the records that state none.
        binding = [rule for rule in rules if role_of(rule[0]) != "variant"]
        is_empty = True
        for each in chain.from_iterable(sources):
            if not _is_extra(each, grids):
                is_empty = False
                has_variant = any(role_of(name) == "variant" for name, _value in each.rules)
                yield each._replace(rules=(*(binding if has_variant else rules), *each.rules))
        has_cages = any(role_of(name) == "cages" and is_set(value) for name, value in rules)
        if is_empty and has_cages and not is_in_record:
            yield _Found(Entry(line, "0" * 81), "", tuple(rules))

    def _puzzles_under(
        self, name: str, value: object, line: int, *, is_in_record: bool
    ) -> Iterator[_Found]:
        role = role_of(name)
        if role in ("cages", "regions") or (rule_by_content(value) and not holds(name, "givens")):
            return iter([])
        found = self.walk(value, name, line, is_in_record=is_in_record)
        if not role:
            return found
        # Under a rule's name are either puzzles with that rule, or the cells that it marks.
        rules = ((name, True),) if role == "flag" else ()
        held = [each._replace(rules=(*rules, *each.rules)) for each in found]
        are_puzzles = any(_has_digits(each.entry) or each.rules != rules for each in held)
        are_lines = isinstance(value, list) and any(map(_is_long_text, value))
        return iter(held if are_puzzles or are_lines else [])


def _is_extra(found: _Found, grids: list[_Found]) -> bool:
    """Whether this is only the answer to a grid of its record, or a player's board or notes."""
    entry = found.entry
    if not grids or found.rules or holds(found.name, "puzzle"):
        return False
    if entry.error and holds(found.name, "grid"):
        return False
    givens = min(
        grids, key=lambda each: (not holds(each.name, "puzzle"), not holds(each.name, "givens"))
    )
    if givens is not found and holds(givens.name, "givens"):
        pairs = zip(entry.puzzle or "", givens.entry.puzzle or "", strict=False)
        is_same_game = all("0" in pair or pair[0] == pair[1] for pair in pairs)
        return entry.is_full or not _has_digits(entry) or is_same_game
    for other in grids:
        is_earlier_state = other.entry.puzzle != entry.puzzle and _has_digits(other.entry)
        if is_earlier_state and entry.extends(other.entry):
            return True
        if other is not found and other.entry.puzzle == entry.puzzle:
            return found is not next(each for each in grids if each.entry.puzzle == entry.puzzle)
    return False


def _has_digits(entry: Entry) -> bool:
    """A grid of two or three values only marks cells."""
    return len(set(entry.puzzle or "")) > 3


def _is_grid(name: str, value: object) -> bool:
    may_be = holds(name, "givens", "grid")
    if isinstance(value, str):
        is_worth_a_look = may_be or _is_long_text(value)
        return holds(name, "puzzle") or (is_worth_a_look and bool(find_puzzles(1, value)))
    return may_be and isinstance(value, list) and bool(_rows_of(value))


def _is_long_text(value: object) -> bool:
    return isinstance(value, str) and len(value) >= SHORTEST_AMONG_TEXT


def _text_of(value: object) -> str:
    if isinstance(value, str):
        return value if value.isascii() else "".join(normalise([value]))
    return "" if value is None else str(value).removesuffix(".0")


def _rows_of(array: list[Any]) -> list[str]:
    """An array's cells, or its rows of cells. Nothing if it holds more than those and words."""
    rows = []
    for item in array:
        if isinstance(item, dict):
            return []
        row = "".join(_rows_of(item)) if isinstance(item, list) else _text_of(item).strip() or "0"
        if not 0 < len(row) <= _LONGEST_ROW or ":" in row:
            return []
        if len(row) == 1 or not row.isalpha():
            rows.append(row)
    return rows


def _read_rows(line: int, rows: list[str], name: str) -> list[Entry]:
    cells, widths = "".join(rows), set(map(len, rows))
    is_small = len(cells) in SMALL and widths in ({1}, {SMALL[len(cells)].size})
    if is_small and holds(name, "puzzle", "grid"):
        return [entry_of_any_size(line, cells)]
    if len(cells) < SHORTEST_AMONG_TEXT and not holds(name, "puzzle"):
        return []
    if (uneven := widths - {1, 9}) and len(rows) == 9 and (fault := uneven_row(line, rows)):
        return [fault]
    if uneven and len(cells) == 81:
        return [refusal(line, "row_length", count=min(uneven))]
    return [entry_of(line, cells)]


def _read_other_grid(line: int, items: list[Any]) -> list[Entry]:
    """A grid drawn with a string a row, or 81 cells that are objects or lists."""
    if all(isinstance(item, str) for item in items):
        return _read_string(line, _text_of("\n".join(items)), "")
    are_rows = len(items) == 9 and all(isinstance(row, list) and len(row) == 9 for row in items)
    return [refusal(line, "unknown_form")] if are_rows or len(items) == 81 else []


def _read_string(line: int, text: str, name: str) -> list[Entry]:
    is_named = holds(name, "puzzle")
    if len(text) < SHORTEST_AMONG_TEXT and not is_named and not holds(name, "grid"):
        return read_line_form(line, text)
    if "\n" in text or '"' in text:  # A drawing, or a record that was stored as a string.
        found = [replace(entry, line=line) for entry in read_plain(text)]
    else:
        found = find_puzzles(line, text)
    if len(text) < SHORTEST_AMONG_TEXT and not is_named and not read_line_form(line, text):
        found = [entry for entry in found if entry.puzzle]
    if not found and (is_named or holds(name, "grid")):
        found = stray_puzzle(line, text)
    # "puzzles": 2 is a count, but "puzzle": 2 is a fault.
    if found or not is_named or name.endswith("s"):
        return found
    return [entry_of_any_size(line, text) if text else refusal(line, "missing_puzzle")]
