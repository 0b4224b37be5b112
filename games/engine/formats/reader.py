"""Detects a file's form from its first lines, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from games.engine.formats.decoding import (
    CHUNK_SIZE,
    MAX_LINE_LENGTH,
    decode,
    normalise,
    split_lines,
)
from games.engine.formats.entry import Entry, refusal
from games.engine.formats.errors import BadInput
from games.engine.formats.json_reader import read_json
from games.engine.formats.rules import Rule, as_variant, json_in, rules_in
from games.engine.formats.text_reader import PlainReader, read_plain
from games.engine.formats.xml_reader import read_xml


class FileForm(NamedTuple):
    """A form that takes a whole file, from the first line that starts with its `opening`."""

    opening: str  # a regular expression
    read: Callable[[Iterable[str], int], Iterator[Entry]]  # from chunks, and the line of the first


# A file that has none of these openings is "text". An import stores the name, in four letters.
FILE_FORMS = {
    "xml": FileForm(r"<\?xml\b|<opensudoku\b|<!DOCTYPE\s+opensudoku\b", read_xml),
    "json": FileForm(
        r"""(?!\{answer:)(?:\[\s*){0,40}\{\s*["']?[^\s:{}]+["']?\s*:|\[\s*["\[\n]|\{\s*\"""",
        read_json,
    ),
}
_OPENINGS = "|".join(f"(?P<{name}>{form.opening})" for name, form in FILE_FORMS.items())
_OPENING = re.compile(rf"^[ \t]*(?:{_OPENINGS})", re.MULTILINE)
# `{answer:…}` is the reply of /sudoku.py, which is read as text.
_RECORD = re.compile(r"""\s*(?!\{answer:)(?:\[\s*)*+\{\s*(?:["']|\w+ ?:)""")


def read_entries(stream: BinaryIO, variant: str | None = None) -> Iterator[Entry]:
    """Every puzzle in the stream, or the reason why it cannot be read, in order.

    Gives at least one entry. Whether a puzzle can be solved is not checked. `variant` is for
    the puzzles whose content does not show theirs.
    """
    try:
        chunks = decode(stream)
    except BadInput as error:
        yield Entry(1, None, error)
    else:
        yield from as_variant(_read_chunks(chunks), variant)


def read_text(text: str, variant: str | None = None) -> Iterator[Entry]:
    """Like `read_entries`, for text that was typed or pasted."""
    chunks = (text[at : at + CHUNK_SIZE] for at in range(0, len(text), CHUNK_SIZE))
    return as_variant(_read_chunks(chunks), variant)


def _read_chunks(chunks: Iterable[str]) -> Iterator[Entry]:
    entries = _without_solutions(_read_any_form(normalise(chunks)))
    yield next(entries, refusal(1, "no_puzzles"))
    yield from entries


def form_of(text: str) -> str:
    return _detect("".join(normalise([text[:CHUNK_SIZE]])))[0]


def _detect(head: str) -> tuple[str, str]:
    """The form of a file that starts so, and the title above its opening."""
    if (opening := _OPENING.search(head)) and opening.lastgroup:
        title = head[: opening.start(opening.lastgroup)]
        if not any(entry.puzzle for entry in read_plain(title)):
            return opening.lastgroup, title
    return "text", ""


def _read_any_form(chunks: Iterator[str]) -> Iterator[Entry]:
    head = ""
    while len(head) < CHUNK_SIZE and (chunk := next(chunks, None)) is not None:
        head += chunk
    form, title = _detect(head)
    body, line = head[len(title) :], 1 + title.count("\n")
    if form == "text" or (form == "json" and _goes_by_lines(body)):
        return _read_lines(split_lines(chain([head], chunks)))
    return chain(read_plain(title), FILE_FORMS[form].read(chain([body], chunks), line))


def _goes_by_lines(head: str) -> bool:
    """Whether what starts like JSON is JSON lines, or a grid in brackets as NumPy prints it."""
    if not re.search('["{]', head) and head.count("[") == head.count("]"):
        return len(head) < CHUNK_SIZE and json_in(head) is None
    first, second = [*filter(None, map(str.strip, head.split("\n"))), ""][:2]
    if not second or first.endswith(("[", "{", ":")):
        return False
    # The first records may be the broken ones.
    is_record = first.startswith("{") and not first.endswith(",") and second.startswith("{")
    return bool(json_in(first.rstrip(",")) or is_record)


def _read_lines(lines: Iterable[str]) -> Iterator[Entry]:
    """Text, in which any line may be a JSON record."""
    plain, has_records = PlainReader(), False
    heading: list[Rule] = []  # of the records above the first that has a puzzle
    for line, text in enumerate(lines, start=1):
        is_record = bool(_RECORD.match(text)) and len(text) <= MAX_LINE_LENGTH
        is_json = is_record or (text.startswith("[") and json_in(text))
        entries = list(read_json([text.rstrip(", ")], line, heading)) if is_json else []
        if entries or (is_record and has_records):
            yield from plain.finish()
            yield from entries or [refusal(line, "missing_puzzle")]
            has_records = True
        elif is_record and not plain.last:
            heading += rules_in("", json_in(text))
        else:
            yield from plain.feed(line, text)
    yield from plain.finish()


def _without_solutions(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Drop a full grid that comes just after or just before its puzzle."""
    puzzle: Entry | None = None
    full: Entry | None = None
    for entry in entries:
        if full and (entry.is_full or not full.extends(entry)):
            yield full
        full = None
        if not entry.is_full:
            yield entry
        elif not (puzzle and entry.extends(puzzle)):
            full = entry
        puzzle = None if entry.is_full else entry
    if full:
        yield full
