"""Reads OpenSudoku collections and saved games, and puzzles in any other XML."""

import re
from collections.abc import Iterable, Iterator
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from games.engine.formats.entry import Entry, entry_of, refusal, shifted
from games.engine.formats.errors import BadInput
from games.engine.formats.fields import names_answer
from games.engine.formats.one_line import SHORTEST_AMONG_TEXT, find_puzzles
from games.engine.formats.plain import read_plain
from games.engine.formats.small import entry_of_any_size
from games.engine.formats.text import MAX_DEPTH, MAX_LINE_LENGTH

_VERSION = re.compile(r"\s*version:\s*(\d{1,3})\s")
# By data version. A cell's first field is its digit, and its last is 0 for a given.
_FIELDS_A_CELL = {1: 3, 2: 3, 3: 3, 4: 4, 5: 5}
# People type "Q&A" into a name; that should not cost them the rest of the file.
_BARE_AMPERSAND = re.compile(r"&(?=[^;]{16}|\w*[\s<\"])(?!#?\w+;)")


class _Handler(ContentHandler):
    def __init__(self, parser: DefusedExpatParser) -> None:
        super().__init__()
        self.parser = parser
        self.entries: list[Entry] = []
        self.elements: list[str] = []
        self.text: list[str] = []
        self.text_line = 1
        self.read_since_tag = 0

    @property
    def line(self) -> int:
        return self.parser.getLineNumber() or 1

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._end_text()
        self.elements.append(name)
        if len(self.elements) > MAX_DEPTH:
            raise BadInput("too_deep", limit=MAX_DEPTH)
        data = attrs.get("cells_data") or attrs.get("data")
        if name == "game" and (data is not None or self.elements[0] == "opensudoku"):
            self.entries.append(_read_game(self.line, data or ""))
            return
        for key, value in attrs.items():
            if len(value) >= SHORTEST_AMONG_TEXT and not names_answer(key):
                self.entries += find_puzzles(self.line, value)

    def endElement(self, name: str) -> None:  # noqa: N802
        self._end_text()
        self.elements.pop()

    def characters(self, content: str) -> None:
        if not self.text:
            self.text_line = self.line
        self.text.append(content)

    def _end_text(self) -> None:
        text, self.text, self.read_since_tag = "".join(self.text), [], 0
        if len(text.strip()) >= SHORTEST_AMONG_TEXT and not names_answer(self.elements[-1]):
            self.entries += shifted(read_plain(text.split("\n")), self.text_line - 1)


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


class XmlReader:
    def __init__(self) -> None:
        self._parser = DefusedExpatParser()
        self._handler = _Handler(self._parser)
        self._parser.setContentHandler(self._handler)
        self.stopped = False

    @property
    def open_elements(self) -> list[str]:
        return self._handler.elements

    @property
    def is_after_tag(self) -> bool:
        """Whether the last chunk ended with a tag, if its only ">" was its last character."""
        return not self._handler.read_since_tag and not self._handler.text

    def feed(self, chunk: str | None) -> list[Entry]:
        """None ends the document."""
        handler = self._handler
        if not self.stopped and (fault := self._parse(chunk)):
            handler.entries.append(fault)
            self.stopped = True
        entries, handler.entries = handler.entries, []
        return entries

    def _parse(self, chunk: str | None) -> Entry | None:
        handler = self._handler
        try:
            if chunk is None:
                self._parser.close()
                return None
            handler.read_since_tag += len(chunk)
            # Pasted text may hold half a surrogate pair, which the parser cannot take.
            text = chunk.encode(errors="replace").decode()
            self._parser.feed(_BARE_AMPERSAND.sub("&amp;", text))
            if handler.read_since_tag > MAX_LINE_LENGTH:
                raise BadInput("value_too_long", limit=MAX_LINE_LENGTH)
        except DefusedXmlException:
            return refusal(handler.line, "xml_entities")
        except SAXParseException as error:
            return refusal(error.getLineNumber() or 1, "broken_xml", reason=error.getMessage())
        except BadInput as error:
            return Entry(handler.line, None, error)
        return None


def read_xml(chunks: Iterable[str]) -> Iterator[Entry]:
    reader = XmlReader()
    for chunk in chunks:
        yield from reader.feed(chunk)
        if reader.stopped:
            return
    yield from reader.feed(None)
