"""Reads OpenSudoku collections and saved games, and puzzles in any other XML."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from games.engine.formats.decoding import MAX_DEPTH, MAX_LINE_LENGTH
from games.engine.formats.entry import SMALL, Entry, entry_of, entry_of_any_size, refusal, shifted
from games.engine.formats.errors import BadInput
from games.engine.formats.lines import SHORTEST_AMONG_TEXT, find_puzzles
from games.engine.formats.rules import (
    UNREAD,
    holds,
    role_of,
    with_shape,
)
from games.engine.formats.text_reader import read_plain

_VERSION = re.compile(r"\s*version:\s*(\d{1,3})\s")
# By data version. A cell's first field is its digit, and its last is 0 for a given.
_FIELDS_A_CELL = {1: 3, 2: 3, 3: 3, 4: 4, 5: 5}
# People type "Q&A" into a name; that should not cost them the rest of the file.
_BARE_AMPERSAND = re.compile(r"&(?=[^;]{16}|\w*[\s<\"])(?!#?\w+;)")
# A collection may state its rule last. OpenSudoku's has none, so its games need not wait.
_MAX_HELD = 200_000
_RULES = ("flag", "cages", "regions")
_FEW_CELLS = re.compile(r"\W*\w{1,4}(?:\W+\w{1,4}){1,8}\W*")


class _Handler(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.parser = DefusedExpatParser()
        self.parser.setContentHandler(self)
        self.entries: list[Entry] = []
        self.elements: list[str] = []
        self.text: list[str] = []
        self.text_line = 1
        # The fields that bear on the rules, of the document and of each open element.
        self.fields: list[dict[str, str]] = [{}]
        # Puzzles wait with the fields of the elements around them, which may yet gain a rule.
        self.held: deque[tuple[Entry, list[dict[str, str]]]] = deque()
        self.puzzle_element = ""
        self.read_since_tag = 0

    @property
    def line(self) -> int:
        return self.parser.getLineNumber() or 1

    def parse(self, chunk: str | None) -> Entry | None:
        """Gives the fault, if there is one. None ends the document."""
        try:
            if chunk is None:
                self.parser.close()
                return None
            self.read_since_tag += len(chunk)
            # Pasted text may hold half a surrogate pair, which the parser cannot take.
            text = chunk.encode(errors="replace").decode()
            self.parser.feed(_BARE_AMPERSAND.sub("&amp;", text))
        except DefusedXmlException:
            return refusal(self.line, "xml_entities")
        except SAXParseException as error:
            return refusal(error.getLineNumber() or 1, "broken_xml", reason=error.getMessage())
        except BadInput as error:
            return Entry(self.line, None, error)
        is_too_long = self.read_since_tag > MAX_LINE_LENGTH
        return refusal(self.line, "value_too_long", limit=MAX_LINE_LENGTH) if is_too_long else None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._end_text()
        if name == self.puzzle_element and self.fields[-1]:
            self.release()  # Puzzles and their rules may take turns in one element.
        self.elements.append(name)
        if len(self.elements) > MAX_DEPTH:
            raise BadInput("too_deep", limit=MAX_DEPTH)
        fields = {key: value for key, value in attrs.items() if role_of(key)}
        self.fields.append(fields)
        if len(self.elements) > 1 and role_of(self.elements[-2]) in _RULES:
            self.fields[-3][self.elements[-2]] = name
        elif attrs and len(self.elements) > 1 and role_of(name) in _RULES:
            self.fields[-2][name] = name
        data = attrs.get("cells_data") or attrs.get("data")
        if name == "game" and (data is not None or self.elements[0] == "opensudoku"):
            self._hold([_read_game(self.line, data or "")])
            return
        for key, value in attrs.items():
            self._notice_cells(key, value)
            if _may_hold_puzzle(key, value) and key not in fields:
                self._hold(find_puzzles(self.line, value))

    def endElement(self, name: str) -> None:  # noqa: N802
        self._end_text()
        fields = self.fields.pop()
        has_puzzles = self.held and any(each is fields for each in self.held[-1][1])
        if holds(name, "part") and not has_puzzles:
            self.fields[-1] |= fields
        elif UNREAD in fields and not (has_puzzles or holds(name, "play", "commentary")):
            self.fields[-1][UNREAD] = name
        self.elements.pop()
        if not self.elements:
            self.release()

    def _notice_cells(self, name: str, text: str) -> None:
        """They are a rule of the nearest puzzle, under whatever element."""
        if name == "cells" and _FEW_CELLS.fullmatch(text):
            self.fields[-1][UNREAD] = name

    def _hold(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.puzzle_element = self.elements[-1]
            self.held.append((entry, self.fields.copy()))
        self.release(keep=1 if self.elements[0] == "opensudoku" else _MAX_HELD)

    def release(self, keep: int = 0) -> None:
        while len(self.held) > keep:
            entry, around = self.held.popleft()
            self.entries.append(with_shape(entry, (f for each in around for f in each.items())))

    def characters(self, content: str) -> None:
        if not self.text:
            self.text_line = self.line
        self.text.append(content)

    def _end_text(self) -> None:
        text, self.text, self.read_since_tag = "".join(self.text), [], 0
        if not text.strip():
            return
        name = self.elements[-1]
        self._notice_cells(name, text)
        is_long = len(text.strip()) >= SHORTEST_AMONG_TEXT
        role = role_of(name) if len(self.elements) > 1 else None
        if role and not (role == "flag" and is_long and find_puzzles(1, text)):
            self.fields[-2][name] = text.strip()
        elif _may_hold_puzzle(name, text.strip()):
            self._hold(read_plain(text, self.text_line))


def _may_hold_puzzle(name: str, text: str) -> bool:
    if holds(name, "puzzle", "grid"):
        return len(text) >= min(SMALL)
    return len(text) >= SHORTEST_AMONG_TEXT and not holds(name, "answer")


def _read_game(line: int, data: str) -> Entry:
    if not data.strip():
        return refusal(line, "missing_puzzle")
    if "|" not in data:
        return entry_of_any_size(line, "".join(data.split()))
    heading = _VERSION.match(data)
    version = int(heading[1]) if heading else 1
    if version not in _FIELDS_A_CELL:
        return refusal(line, "saved_game_version", version=version)
    width = _FIELDS_A_CELL[version]
    fields = "".join(data[heading.end() if heading else 0 :].split()).rstrip("|").split("|")
    if len(fields) != 81 * width:
        # Version 2 doubles the bar after notes, and OpenSudoku itself skips empty fields.
        fields = [field for field in fields if field]
    if len(fields) != 81 * width or not set(fields[width - 1 :: width]) <= {"0", "1"}:
        return refusal(line, "broken_saved_game")
    cells = zip(fields[::width], fields[width - 1 :: width], strict=True)
    return entry_of(line, "".join(digit if editable == "0" else "0" for digit, editable in cells))


def read_xml(chunks: Iterable[str], line: int) -> Iterator[Entry]:
    """The entries before a fault still count."""
    handler = _Handler()
    for chunk in chain(chunks, [None]):
        if fault := handler.parse(chunk):
            handler.release()
            handler.entries.append(fault)
        yield from shifted(handler.entries, line - 1)
        handler.entries = []
        if fault:
            return
