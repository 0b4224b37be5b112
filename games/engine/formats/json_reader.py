"""Reads JSON documents and JSON lines, with puzzles as strings or arrays, at any depth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from games.engine.formats.entry import Entry, entry_of, refusal, uneven_row
from games.engine.formats.fields import names_answer, names_puzzle
from games.engine.formats.json_tokens import TOO_LONG, Token, tokenise
from games.engine.formats.one_line import SHORTEST_AMONG_TEXT, find_puzzles
from games.engine.formats.plain import read_plain
from games.engine.formats.shapes import Shape, with_shape
from games.engine.formats.small import SMALL, entry_of_any_size, small_entry
from games.engine.formats.solo import find_ids
from games.engine.formats.text import MAX_DEPTH, MAX_LINE_LENGTH

_MOST_CELLS = 1000
_MOST_SHAPE_TOKENS = 4000
# The keys that give a record's shape, and the marks that their values may start with.
_SHAPE_KEYS = {"variant": ("",), "regions": ("", "["), "cages": ("[",)}


@dataclass
class Container:
    line: int
    opener: str  # "[", "{", or empty for the file itself
    name: str  # the key that it, or the array around it, belongs to
    key: str | None = None
    rows: list[str] = field(default_factory=list)  # an array's cells, or its rows of cells
    has_entries: bool = False
    has_puzzle_key: bool = False
    has_answer_key: bool = False
    shape: Shape = field(default_factory=dict)
    shape_depth: int = 0  # how many brackets are open within the value of a shape's key

    @property
    def name_of_value(self) -> str:
        return (self.key or "") if self.opener == "{" else self.name

    @property
    def wants_value(self) -> bool:
        """Beside a `puzzle` field, other grids are its answer or a player's board."""
        name = self.name_of_value
        return names_puzzle(name) or not (names_answer(name) or self.has_puzzle_key)


class JsonReader:
    def __init__(self) -> None:
        self.stack = [Container(1, "", "")]
        self.previous_line = 0
        self.stopped = False
        # A record's puzzle waits for the record's end, since its shape may come after it.
        self.held: Entry | None = None
        self.held_depth = 0

    def read(self, tokens: Iterable[Token]) -> Iterator[Entry]:
        yield from self.feed(tokens)
        yield from self.finish()

    def feed(self, tokens: Iterable[Token]) -> Iterator[Entry]:
        for token in tokens:
            if fault := self._past_limit(token):
                self.stopped = True
                yield from self._release()
                yield fault
                return
            if token.mark == "{" and self._record_broke_off(token, self.previous_line):
                yield from self._abandon()
            if self._is_of_shape(token):
                self._keep_shape(token)
            elif token.mark in ("[", "{"):
                self._open(token)
            elif token.mark in ("]", "}"):
                yield from self._close()
            elif not token.mark:
                yield from self._read_scalar(token)
            self.previous_line = token.line

    def finish(self) -> Iterator[Entry]:
        yield from self._release()
        if len(self.stack) > 1 and not self.stopped:
            yield refusal(self.previous_line, "broken_json")

    def _past_limit(self, token: Token) -> Entry | None:
        if token.mark == TOO_LONG:
            return refusal(token.line, "value_too_long", limit=MAX_LINE_LENGTH)
        if token.mark in ("[", "{") and len(self.stack) > MAX_DEPTH:
            return refusal(token.line, "too_deep", limit=MAX_DEPTH)
        return None

    def _record_broke_off(self, token: Token, previous_line: int) -> bool:
        """Whether a line of JSON lines ended with its object still open."""
        top = self.stack[-1]
        if top.opener != "{" or token.line == previous_line:
            return False
        if top.shape_depth:
            return top.shape_depth > 1
        return top.key is None or (len(self.stack) == 2 and top.line == previous_line)

    def _abandon(self) -> Iterator[Entry]:
        if self.stack[-1].shape_depth:
            self.held = None  # Its shape is cut short.
            self.stack[-1].has_entries = False
        yield from self._release()
        record = self.stack.pop()
        if not record.has_entries:
            yield refusal(record.line, "broken_json")

    def _is_of_shape(self, token: Token) -> bool:
        top = self.stack[-1]
        starts = _SHAPE_KEYS.get((top.key or "").casefold(), ())
        return top.shape_depth > 0 or token.mark in starts

    def _keep_shape(self, token: Token) -> None:
        top = self.stack[-1]
        tokens = top.shape.setdefault((top.key or "").casefold(), [])
        if len(tokens) < _MOST_SHAPE_TOKENS:
            tokens.append([token.mark, token.text[:_MOST_CELLS]])
        top.shape_depth += (token.mark in ("[", "{")) - (token.mark in ("]", "}"))
        if not top.shape_depth:
            top.key = None

    def _release(self) -> Iterator[Entry]:
        if self.held:
            entry, self.held = self.held, None
            yield self._shaped(entry, self.held_depth)

    def _shaped(self, entry: Entry, depth: int) -> Entry:
        """A collection may name the variant of all its puzzles, above them."""
        shape = {key: value for outer in self.stack[:depth] for key, value in outer.shape.items()}
        return with_shape(entry, shape) if shape else entry

    def _open(self, token: Token) -> None:
        self.stack.append(Container(token.line, token.mark, self.stack[-1].name_of_value))

    def _close(self) -> Iterator[Entry]:
        if len(self.stack) == 1:
            return
        top = self.stack[-1]
        if len(top.shape.get("cages", [])) > len("[]") and not top.has_entries:
            yield from self._accept([Entry(top.line, "0" * 81)], top)  # a killer without givens
        if self.held_depth == len(self.stack):
            yield from self._release()
        closed = self.stack.pop()
        parent = self.stack[-1]
        if closed.opener == "[":
            yield from self._read_array(closed, parent)
        elif not closed.has_entries and parent.opener != "{":
            among_puzzles = parent.has_entries or names_puzzle(parent.name)
            if among_puzzles or closed.has_answer_key:
                yield from self._release()
                yield refusal(closed.line, "missing_puzzle")
        parent.has_entries |= closed.has_entries
        parent.key = None

    def _read_array(self, array: Container, parent: Container) -> Iterator[Entry]:
        cells = "".join(array.rows)
        shortest = 1 if names_puzzle(array.name) else SHORTEST_AMONG_TEXT
        if parent.opener == "[" and 0 < len(cells) <= 12:
            self._add_row(parent, cells)
        elif parent.wants_value and (small := _read_small_array(array)):
            yield from self._accept([small], parent)
        elif parent.wants_value and len(cells) >= shortest:
            uneven = [len(row) for row in array.rows if len(row) not in (1, 9)]
            if uneven and len(array.rows) == 9 and (fault := uneven_row(array.line, array.rows)):
                entry = fault
            elif uneven and len(cells) == 81:
                entry = refusal(array.line, "row_length", count=uneven[0])
            else:
                entry = entry_of(array.line, cells)
            yield from self._accept([entry], parent)

    def _read_scalar(self, token: Token) -> Iterator[Entry]:
        top = self.stack[-1]
        if top.opener == "{" and top.key is None:
            top.key = token.text
            top.has_answer_key |= names_answer(token.text)
            yield from self._accept(_read_string(token, ""), top)
            return
        if top.opener == "[" and len(token.text) <= 12 and not find_ids(1, token.text):
            if len(token.text) <= 1 or not token.text.isalpha():
                self._add_row(top, token.text.strip() or "0")
        elif top.wants_value:
            yield from self._accept(_read_string(token, top.name_of_value), top)
        top.key = None

    @staticmethod
    def _add_row(array: Container, cells: str) -> None:
        if len(array.rows) < _MOST_CELLS:
            array.rows.append(cells)

    def _accept(self, entries: list[Entry], container: Container) -> Iterator[Entry]:
        for entry in entries:
            container.has_entries = True
            container.has_puzzle_key |= names_puzzle(container.key or "")
            yield from self._release()
            if container.opener == "{":
                self.held, self.held_depth = entry, len(self.stack)
            else:
                yield self._shaped(entry, len(self.stack))


def _read_small_array(array: Container) -> Entry | None:
    """16 or 36 cells, in one list or in rows."""
    cells = "".join(array.rows)
    if len(cells) not in SMALL or set(map(len, array.rows)) not in ({1}, {SMALL[len(cells)].size}):
        return None
    entry = small_entry(array.line, cells)
    return entry if names_puzzle(array.name) or _may_name_grid(array.name) else None


def _may_name_grid(name: str) -> bool:
    """Under any other key, so few digits are likelier to be an id or a list of figures."""
    return name.casefold() in ("", "grid", "grids", "board", "givens", "clues", "game", "games")


def _read_string(token: Token, name: str) -> list[Entry]:
    if len(token.text) < SHORTEST_AMONG_TEXT and not names_puzzle(name):
        found = find_puzzles(token.line, token.text) if _may_name_grid(name) else []
        return find_ids(token.line, token.text) or [entry for entry in found if entry.puzzle]
    if "\n" in token.text:
        found = [replace(entry, line=token.line) for entry in read_plain(token.text.split("\n"))]
    else:
        found = find_puzzles(token.line, token.text)
    # "puzzles": 2 is a count, but "puzzle": 2 is a fault.
    if found or not names_puzzle(name) or name.endswith("s"):
        return found
    if not token.text:
        return [refusal(token.line, "missing_puzzle")]
    return [entry_of_any_size(token.line, token.text)]


def read_json(chunks: Iterable[str]) -> Iterator[Entry]:
    return JsonReader().read(tokenise(chunks))
