"""Reads JSON documents and JSON lines, with puzzles as strings or arrays, at any depth."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from games.engine.formats.entry import Entry, entry_of, refusal, uneven_row
from games.engine.formats.fields import (
    may_name_grid,
    names_answer,
    names_progress,
    names_puzzle,
    role_of,
)
from games.engine.formats.json_tokens import TOO_LONG, Token, tokenise, value_of
from games.engine.formats.one_line import SHORTEST_AMONG_TEXT, find_puzzles
from games.engine.formats.plain import read_plain
from games.engine.formats.shapes import is_set, with_shape
from games.engine.formats.small import SMALL, entry_of_any_size, small_entry
from games.engine.formats.solo import find_ids
from games.engine.formats.strays import stray_puzzle
from games.engine.formats.text import MAX_DEPTH, MAX_LINE_LENGTH

_MOST_CELLS = 1000
_MOST_SHAPE_TOKENS = 4000
_MOST_HELD = 8
# Under these names, an object with cages is part of its record and no killer of its own.
_PART_OF_RECORD = re.compile("constraints|rules|killer|variant|layout|shape|meta|extra|data")

# The fields that bear on a record's rules, each as its value's tokens: a mark and a text.
Shape = dict[str, list[list[str]]]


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
    has_values: bool = False
    has_sum_key: bool = False

    @property
    def name_of_value(self) -> str:
        return (self.key or "") if self.opener == "{" else self.name

    @property
    def wants_value(self) -> bool:
        """Beside a `puzzle` field, other grids are its answer or a player's board."""
        name = self.name_of_value
        is_other = self.has_puzzle_key or names_answer(name) or names_progress(name)
        return names_puzzle(name) or not is_other

    def note(self, name: str, text: str = "true") -> None:
        """Keep a word that may name one of the record's rules."""
        tokens = self.shape.setdefault(name, [["[", ""], ["]", ""]])
        if len(tokens) < _MOST_CELLS:
            tokens.insert(-1, ["", text[:_MOST_CELLS]])


@dataclass
class Held:
    """A record's puzzle waits for the record's end, since its shape may come after it."""

    entry: Entry
    depth: int
    shape: Shape = field(default_factory=dict)  # of the objects around it that have closed


class JsonReader:
    def __init__(self) -> None:
        self.stack = [Container(1, "", "")]
        self.previous_line = 0
        self.stopped = False
        self.held: list[Held] = []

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
            return top.shape_depth > 1 and top.line == previous_line
        return top.key is None or (len(self.stack) == 2 and top.line == previous_line)

    def _abandon(self) -> Iterator[Entry]:
        if self.stack[-1].shape_depth:
            self.held = []  # Its shape is cut short.
            self.stack[-1].has_entries = False
        yield from self._release()
        record = self.stack.pop()
        if not record.has_entries:
            yield refusal(record.line, "broken_json")

    def _is_of_shape(self, token: Token) -> bool:
        top = self.stack[-1]
        if top.shape_depth or top.key is None:
            return top.shape_depth > 0
        return token.mark in ("", "[", "{") and role_of(top.key) in ("cages", "regions")

    def _keep_shape(self, token: Token) -> None:
        top = self.stack[-1]
        tokens = top.shape.setdefault((top.key or "").casefold(), [])
        if len(tokens) < _MOST_SHAPE_TOKENS:
            tokens.append([token.mark, token.text])
        top.shape_depth += (token.mark in ("[", "{")) - (token.mark in ("]", "}"))
        if not top.shape_depth:
            top.key = None

    def _release(self) -> Iterator[Entry]:
        held, self.held = self.held, []
        return map(self._shaped, held)

    def _shaped(self, held: Held) -> Entry:
        """A collection may name the variant of all its puzzles, above them or as their key."""
        shape: Shape = {}
        for outer in self.stack[: held.depth]:
            if outer.name and role_of(outer.name) == "flag":
                shape[outer.name] = [["", "true"]]
            shape |= outer.shape
        fields = {name: value_of(tokens) for name, tokens in (shape | held.shape).items()}
        return with_shape(held.entry, fields)

    @property
    def _record(self) -> Container:
        return next(
            (each for each in reversed(self.stack) if each.opener == "{"), Container(0, "", "")
        )

    def _open(self, token: Token) -> None:
        self.stack.append(Container(token.line, token.mark, self.stack[-1].name_of_value))

    def _close(self) -> Iterator[Entry]:
        if len(self.stack) == 1:
            return
        top, parent = self.stack[-1], self.stack[-2]
        if self._is_killer_without_givens(top, parent):
            yield from self._accept([Entry(top.line, "0" * 81)], top)
        inside = [held for held in self.held if held.depth == len(self.stack)]
        if inside and parent.opener != "{":
            yield from self._release()
        for held in inside:
            held.depth, held.shape = held.depth - 1, top.shape | held.shape
        closed = self.stack.pop()
        if closed.opener == "[":
            yield from self._read_array(closed, parent)
        elif not closed.has_entries and parent.opener != "{":
            among_puzzles = parent.has_entries or names_puzzle(parent.name)
            if among_puzzles or closed.has_answer_key:
                yield from self._release()
                yield refusal(closed.line, "missing_puzzle")
        parent.has_entries |= closed.has_entries
        parent.has_values |= closed.has_values
        if not closed.has_entries:
            self._note_part(closed, parent)
        parent.key = None

    def _is_killer_without_givens(self, record: Container, parent: Container) -> bool:
        if record.has_entries or not record.shape:
            return False
        if any(each.has_puzzle_key and each.opener == "{" for each in self.stack):
            return False
        if parent.opener == "{" and _PART_OF_RECORD.search(record.name.casefold()):
            return False
        return any(
            role_of(name) == "cages" and is_set(value_of(tokens))
            for name, tokens in record.shape.items()
        )

    def _note_part(self, part: Container, parent: Container) -> None:
        """What holds no puzzle may hold a rule of the record around it."""
        role = role_of(part.name)
        if part.opener == parent.opener == "{":
            parent.shape |= part.shape
        if role == "flag" and part.has_values:
            self._record.note(part.name)
        elif part.opener == "{" and parent.opener == "[" and (part.has_sum_key or role == "kind"):
            # A list of sums or of constraints, under a name or in a form that is not known.
            self._record.note("variant", part.name)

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
            top.has_sum_key |= token.text == "sum"
            yield from self._accept(_read_string(token, ""), top)
            return
        name = top.name_of_value
        role = role_of(name)
        top.has_values |= is_set(token.text)
        if role == "flag" and top.opener == "{" and not _read_string(token, name):
            # Any other number counts such puzzles.
            if is_set(token.text) and (token.text == "1" or not token.text.isdigit()):
                top.note(name)
        elif role in ("variant", "kind"):
            if is_set(token.text):
                self._record.note(name, token.text)
        elif top.opener == "[" and len(token.text) <= 12 and not find_ids(1, token.text):
            if len(token.text) <= 1 or not token.text.isalpha():
                self._add_row(top, token.text.strip() or "0")
        elif top.wants_value:
            yield from self._accept(_read_string(token, name), top)
        top.key = None

    @staticmethod
    def _add_row(array: Container, cells: str) -> None:
        if len(array.rows) < _MOST_CELLS:
            array.rows.append(cells)

    def _accept(self, entries: list[Entry], container: Container) -> Iterator[Entry]:
        for entry in entries:
            container.has_entries = True
            container.has_puzzle_key |= names_puzzle(container.key or "")
            held = Held(entry, len(self.stack))
            if container.opener != "{" or len(self.held) == _MOST_HELD:
                yield from self._release()
            if container.opener == "{":
                self.held.append(held)
            else:
                yield self._shaped(held)


def _read_small_array(array: Container) -> Entry | None:
    """16 or 36 cells, in one list or in rows."""
    cells = "".join(array.rows)
    if len(cells) not in SMALL or set(map(len, array.rows)) not in ({1}, {SMALL[len(cells)].size}):
        return None
    entry = small_entry(array.line, cells)
    return entry if names_puzzle(array.name) or may_name_grid(array.name) else None


def _read_string(token: Token, name: str) -> list[Entry]:
    if len(token.text) < SHORTEST_AMONG_TEXT and not names_puzzle(name):
        found = find_puzzles(token.line, token.text) if may_name_grid(name) else []
        found = find_ids(token.line, token.text) or [entry for entry in found if entry.puzzle]
        return found or (stray_puzzle(token.line, token.text) if may_name_grid(name) else [])
    if "\n" in token.text:
        found = [replace(entry, line=token.line) for entry in read_plain(token.text.split("\n"))]
    else:
        found = find_puzzles(token.line, token.text)
    if not found and (may_name_grid(name) or names_puzzle(name)):
        found = stray_puzzle(token.line, token.text)
    # "puzzles": 2 is a count, but "puzzle": 2 is a fault.
    if found or not names_puzzle(name) or name.endswith("s"):
        return found
    if not token.text:
        return [refusal(token.line, "missing_puzzle")]
    return [entry_of_any_size(token.line, token.text)]


def read_json(chunks: Iterable[str]) -> Iterator[Entry]:
    return JsonReader().read(tokenise(chunks))
