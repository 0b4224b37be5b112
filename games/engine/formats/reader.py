"""Detects a file's form from its first lines, and reads it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from games.engine.formats.decoding import CHUNK_SIZE, decode
from games.engine.formats.entry import Entry, refusal, shifted
from games.engine.formats.errors import BadInput
from games.engine.formats.json_reader import read_json
from games.engine.formats.plain import read_plain
from games.engine.formats.shapes import as_variant
from games.engine.formats.text import normalise, split_lines
from games.engine.formats.xml_reader import read_xml

_MARKUP = re.compile(
    r"""^[ \t]*(?:
      (?P<xml><\?xml\b | <opensudoku\b | <!DOCTYPE\s+opensudoku\b)
    | (?P<json>(?:\[\s*){0,40}\{\s*["']?[^\s:{}]+["']?\s*: | \[\s*["\[] | \[\s*\n | \{\s*")
    )""",
    re.MULTILINE | re.VERBOSE,
)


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
    entries = without_solutions(_read_any_form(normalise(chunks)))
    yield next(entries, refusal(1, "no_puzzles"))
    yield from entries


def detect(head: str) -> tuple[str, str]:
    """The form of a file that starts so (text, xml or json), and the title above its markup."""
    markup = _MARKUP.search(head)
    title = head[: markup.start(markup.lastindex or 0)] if markup else ""
    # Text above the markup is a title, unless it has puzzles of its own.
    if not markup or any(entry.puzzle for entry in read_plain(title.split("\n"))):
        return "text", ""
    return "xml" if markup["xml"] else "json", title


def _read_any_form(chunks: Iterator[str]) -> Iterator[Entry]:
    head = ""
    for chunk in chunks:
        head += chunk
        if len(head) >= CHUNK_SIZE:
            break
    form, title = detect(head)
    if form == "text":
        return read_plain(split_lines(chain([head], chunks)))
    read = read_xml if form == "xml" else read_json
    body = shifted(read(chain([head[len(title) :]], chunks)), title.count("\n"))
    return chain(read_plain(title.split("\n")), body)


def without_solutions(entries: Iterable[Entry]) -> Iterator[Entry]:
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
