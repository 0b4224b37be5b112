"""Reads a long text a part at a time, each in a request or a process of its own.

A bookmark is JSON that holds a place in the text and what the reader knew on reaching it, so the
parts together give just what one reading gives.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, BinaryIO, NamedTuple

from games.engine.errors import BadPuzzle
from games.engine.formats.decoding import CHUNK_SIZE, decode
from games.engine.formats.entry import Entry, refusal, shifted
from games.engine.formats.errors import SENTENCES, BadInput
from games.engine.formats.json_reader import Container, Held, JsonReader
from games.engine.formats.json_tokens import end_of_token, tokenise
from games.engine.formats.plain import PlainReader, read_plain
from games.engine.formats.reader import detect, without_solutions
from games.engine.formats.rows import Row
from games.engine.formats.shapes import as_variant
from games.engine.formats.small_grids import Line
from games.engine.formats.tables import Table
from games.engine.formats.text import normalise, split_lines
from games.engine.formats.xml_reader import Record, XmlReader
from games.engine.geometry import CLASSIC, Cage, Geometry

PART_SIZE = 16_384

State = dict[str, Any]


class Part(NamedTuple):
    entries: list[Entry]
    bookmark: str | None  # where the next part starts, if there is one
    end: int


@dataclass(frozen=True)
class _Place:
    form: str
    offset: int
    line: int
    state: State = field(default_factory=dict)
    held: list[Any] | None = None  # the last entry, whose solution or puzzle may yet follow
    found_any: bool = False
    variant: str | None = None  # of the puzzles whose content does not show theirs


def whole_text(stream: BinaryIO) -> str:
    """The text to read parts of. Raises BadInput if the stream is not text."""
    return "".join(normalise(decode(stream)))


def form_of(text: str) -> str:
    return detect(text[:CHUNK_SIZE])[0]


def first_bookmark(variant: str) -> str:
    """The start of a text whose plain cells are of this variant."""
    return json.dumps(asdict(_Place("", 0, 1, variant=variant)))


def read_part(text: str, bookmark: str = "", size: int = PART_SIZE) -> Part:
    """The entries in about `size` characters from the bookmark, or from the start."""
    place, entries = _resume(bookmark) if bookmark else _begin(text)
    if not place.form:
        start, entries = _begin(text)
        place = replace(start, variant=place.variant)
    found, end, state = _READERS[place.form](text, place, place.offset + size)
    entries += found
    kept = list(without_solutions(entries))
    if state is None:
        kept = list(as_variant(kept, place.variant))
        return Part(kept if kept or place.found_any else [refusal(1, "no_puzzles")], None, end)
    following = replace(
        place,
        offset=end,
        line=place.line + text.count("\n", place.offset, end),
        state=state,
        held=_dump(kept.pop()) if kept and kept[-1] is entries[-1] else None,
        found_any=place.found_any or bool(entries),
    )
    return Part(list(as_variant(kept, place.variant)), json.dumps(asdict(following)), end)


def _begin(text: str) -> tuple[_Place, list[Entry]]:
    form, title = detect(text[:CHUNK_SIZE])
    return _Place(form, len(title), 1 + title.count("\n")), list(read_plain(title.split("\n")))


def _resume(bookmark: str) -> tuple[_Place, list[Entry]]:
    place = _Place(**json.loads(bookmark))
    return place, [_load(place.held)] if place.held else []


# Each reader gives its entries, where it stopped, and its state, which is None at the end.
Reading = tuple[list[Entry], int, State | None]


def _read_text(text: str, place: _Place, least: int) -> Reading:
    reader = PlainReader()
    if state := place.state:
        reader.grids.rows = [Row(*row) for row in state["rows"]]
        reader.grids.after_gap = state["after_gap"]
        reader.small_grids.lines = [Line(*line) for line in state.get("short_lines", [])]
        reader.table = state["table"] and Table(**state["table"])
        reader.in_notes, reader.state_line = state["in_notes"], state["state_line"]
        reader.last = state["last"] and _load(state["last"])
        reader.positions.held = [_load(entry) for entry in state.get("positions", [])]
        reader.stray_rows = state.get("stray_rows", [])
    end = _after("\n", text, least)
    entries = list(reader.feed(split_lines([text[place.offset : end]]), place.line))
    if end == len(text):
        return [*entries, *reader.finish()], end, None
    state = {
        "rows": reader.grids.rows,
        "after_gap": reader.grids.after_gap,
        "short_lines": reader.small_grids.lines,
        "table": reader.table and asdict(reader.table),
        "in_notes": reader.in_notes,
        "state_line": reader.state_line,
        "last": reader.last and _dump(reader.last),
        "positions": [_dump(entry) for entry in reader.positions.held],
        "stray_rows": reader.stray_rows,
    }
    return entries, end, state


def _read_json(text: str, place: _Place, least: int) -> Reading:
    reader = JsonReader()
    if state := place.state:
        reader.stack = [Container(**container) for container in state["stack"]]
        reader.previous_line = state["previous_line"]
        reader.held = [Held(_load(entry), *rest) for entry, *rest in state.get("waiting", [])]
        if state.get("held"):  # as release 1.1.0 stored it
            reader.held = [Held(_load(state["held"]), state["held_depth"])]
    end = end_of_token(text, place.offset, least)
    entries = list(reader.feed(tokenise([text[place.offset : end]], place.line)))
    if end == len(text) or reader.stopped:
        return [*entries, *reader.finish()], len(text), None
    stack = [asdict(container) for container in reader.stack]
    state = {
        "stack": stack,
        "previous_line": reader.previous_line,
        "waiting": [[_dump(held.entry), held.depth, held.shape] for held in reader.held],
    }
    return entries, end, state


def _read_xml(text: str, place: _Place, least: int) -> Reading:
    """The parser's state cannot be kept, so a part ends at a tag and the next reopens the rest."""
    reader = XmlReader()
    reader.feed("".join(f"<{name}>" for name in place.state.get("open", [])))
    if record := place.state.get("record"):
        held = list(shifted(map(_load, record["held"]), 1 - place.line))
        reader.record = Record(**record | {"held": held})
    entries: list[Entry] = []
    state: State | None = None
    end = place.offset
    while state is None and end < len(text) and not reader.stopped:
        start, end = end, _after(">", text, end)
        entries += reader.feed(text[start:end])
        if least <= end < len(text) and reader.is_after_tag and reader.open_elements:
            dumped = list(map(_dump, shifted(reader.record.held, place.line - 1)))
            state = {"open": reader.open_elements, "record": vars(reader.record) | {"held": dumped}}
    if state is None or reader.stopped:
        entries, end, state = entries + reader.feed(None), len(text), None
    return list(shifted(entries, place.line - 1)), end, state


_READERS = {"text": _read_text, "json": _read_json, "xml": _read_xml}


def _after(mark: str, text: str, start: int) -> int:
    return text.find(mark, start) + 1 or len(text)


def _dump(entry: Entry) -> list[Any]:
    error = entry.error and [entry.error.cause, entry.error.details]
    geometry = entry.geometry
    shape = [geometry.variant, geometry.size, geometry.regions, geometry.cages]
    is_shaped = entry.is_named or geometry != CLASSIC
    fields = [entry.line, entry.puzzle, error, entry.is_candidates]
    return [*fields, shape] if is_shaped else fields


def _load(fields: list[Any]) -> Entry:
    # The bookmarks of release 1.0.0 end after the error.
    line, puzzle, error = fields[:3]
    is_candidates = any(fields[3:4])
    if fields[4:]:
        variant, size, regions, cages = fields[4]
        kept = tuple(Cage(total, tuple(cells)) for total, cells in cages)
        return Entry(line, puzzle, None, Geometry(variant, size, regions, kept), is_named=True)
    if not error:
        return Entry(line, puzzle, is_candidates=is_candidates)
    cause, details = error
    return Entry(line, puzzle, (BadInput if cause in SENTENCES else BadPuzzle)(cause, **details))
