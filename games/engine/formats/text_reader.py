"""Reads text line by line: lists, tables, links and drawn grids, in any mixture."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, starmap
from typing import Self

from games.engine.formats.decoding import MAX_LINE_LENGTH
from games.engine.formats.entry import (
    CLUE,
    Entry,
    count_cells,
    entry_of,
    entry_of_any_size,
    refusal,
    shifted,
)
from games.engine.formats.grids import GridCollector, Line, SmallGridCollector
from games.engine.formats.lines import (
    find_puzzles,
    is_stray_row,
    stray_puzzle,
    with_missing_as_blanks,
)
from games.engine.formats.rows import (
    between_tags,
    candidate_row,
    is_gap,
    row_cells,
    rows_side_by_side,
    without_rating,
)
from games.engine.formats.rules import (
    Rule,
    are_regions,
    bare,
    holds,
    is_set,
    role_of,
    with_shape,
)
from games.engine.formats.solo import SaveCollector
from games.engine.geometry import jigsaw

_MAX_CLUES = 60

_FEWEST_GIVENS = 17

_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\W*")
_LONGEST_HEADING = 40
_NOTES_SECTIONS = {"pencilmarks", "pencil marks", "candidates"}
_PROGRESS = re.compile(
    r"\W*(?:(?:my|current) )?(?:progress|position|state|so far|进度|当前盘面)\W*", re.IGNORECASE
)
_COUNT = re.compile(r"\s*[1-9]\d{1,6}\s*")  # Some collections start with their size.
# A name and its value, as YAML, XML, a link or a heading has them.
_FIELD = re.compile(
    r"""(?<![\w/])([A-Za-z_]{4,20}+)["']? ?[]:=>] *["']?(?=([^"'<&]{0,200}))|<(cage) """
)
# A heading, or one cage under any name.
_CAGE_SIGN = re.compile(
    r"^\W*+cages\W*$|\b(?:sum|total)\W{1,5}\d+\W{1,6}cells\b|\bcells\W{1,4}\[[^a-z]*+(?:sum|total)\b"
    r"|\bcells[\"']{0,2} ?[:=] ?\[(?:\W{0,4}\b\w{1,4}+\b){1,3}\W{0,2}\]",
    re.IGNORECASE,
)
_FIELD_MARK = re.compile("[]:=>]")
_NEW_RECORD = re.compile(r"(?:---|\{)?\s*$| *- (?!sum|total|cells)\w+:")
# A jigsaw's regions may follow its givens with no gap.
_LABELS = re.compile(r"[0-9A-Ia-i]{81}(?![0-9A-Za-z.])")
_CAGES = ("cagesums", "true")
_STRAY_ROWS_OF_A_GRID = 3
_WIDEST_GAP = 3  # in lines, between two rows of one grid


@dataclass(frozen=True)
class Table:
    delimiter: str
    puzzle_column: int | None
    answer_column: int | None
    # The columns that bear on a puzzle's rules, by name.
    rule_columns: dict[str, int] = field(default_factory=dict)

    @classmethod
    def headed_by(cls, text: str) -> Self | None:
        delimiter = max(",;\t|", key=text.count)
        names = list(enumerate(text.split(delimiter)))
        puzzle = next((column for column, name in names if holds(name, "puzzle")), None)
        answer = next((column for column, name in names if holds(name, "answer")), None)
        rules = {name.strip(' "'): column for column, name in names if role_of(name)}
        if puzzle is None and rules:
            puzzle = next((column for column, name in names if bare(name) == "grid"), None)
        if (puzzle is None and not rules) or len(names) == 1:
            return None
        return cls(delimiter, puzzle, answer, rules)

    def take_rules(self, text: str) -> tuple[list[tuple[str, str]], str]:
        """The row's fields that bear on its rules, and the row with those left empty."""
        fields = self._fields(text) if self.rule_columns else []
        rules = [(name, fields[at]) for name, at in self.rule_columns.items() if at < len(fields)]
        if not any(role_of(name) in ("cages", "regions") for name, _value in rules):
            return rules, text
        taken = self.rule_columns.values()
        kept = ("" if at in taken else each for at, each in enumerate(fields))
        return rules, self.delimiter.join(kept)

    def without_answer(self, text: str) -> str:
        """The row less its solution, which a spreadsheet may have reformatted as a number."""
        fields = self._fields(text)
        column = self.answer_column
        if column is None or column >= len(fields):
            return text
        is_answer = len(CLUE.findall(fields[column])) > _MAX_CLUES
        return text.replace(fields[column], "", 1) if is_answer else text

    def fault(self, line: int, text: str) -> Entry | None:
        """The fault in a row where no puzzle was found, unless it is a total or a remark."""
        fields = self._fields(text)
        if self.puzzle_column is None:
            has_cages = "cages" in map(role_of, self.rule_columns)
            return refusal(line, "missing_puzzle") if has_cages else None
        if len(fields) <= max(self.puzzle_column, 1) or "total" in text.casefold():
            return None
        value = fields[self.puzzle_column]
        if 2 * count_cells(value) > len(value) and any(map(str.isdigit, value)):
            return entry_of_any_size(line, value)
        is_record = sum(map(bool, fields)) > 1 or len(CLUE.findall(text)) > _MAX_CLUES
        return refusal(line, "missing_puzzle") if is_record and not holds(value, "puzzle") else None

    def _fields(self, text: str) -> list[str]:
        reader = csv.reader([text[: csv.field_size_limit()]], delimiter=self.delimiter)
        return [each.strip() for each in next(reader, [])]


class PositionCollector:
    """Holds two entries back, since only what follows them shows that the second is progress."""

    def __init__(self) -> None:
        self.held: list[Entry] = []
        self.rules: dict[int, list[Rule]] = {}  # by the line of their puzzle

    def add(self, entry: Entry) -> Iterator[Entry]:
        held = self.held
        is_candidates = entry.is_candidates
        if held and (is_candidates or entry.is_full) and _follows_from(entry, held[-1]):
            is_progress = len(held) == 2 and _follows_from(held[1], held[0])
            if is_progress and (is_candidates or held[1].puzzle != held[0].puzzle):
                held.pop()
            if is_candidates:
                return
        elif held and held[-1].is_candidates and _follows_from(held[-1], entry):
            held.pop()  # Some programs print the clues under the candidates.
        held.append(entry)
        if len(held) > 2:
            yield self._release()

    def amend_last(self, rules: list[Rule]) -> bool:
        """Gives the last puzzle rules that are written apart from it. False if there is none."""
        last = next((entry for entry in reversed(self.held) if not entry.is_full), None)
        if last is None or last.is_named:
            return False
        self.rules.setdefault(last.line, []).extend(rules)
        return True

    def flush(self) -> Iterator[Entry]:
        while self.held:
            yield self._release()

    def _release(self) -> Entry:
        entry = self.held.pop(0)
        return with_shape(entry, self.rules.pop(entry.line, []))


def _follows_from(later: Entry, earlier: Entry) -> bool:
    """A nearly empty grid is part of many puzzles, so nothing follows from it."""
    givens = len((earlier.puzzle or "").replace("0", ""))
    return (
        givens >= _FEWEST_GIVENS and later.geometry == earlier.geometry and later.extends(earlier)
    )


class PlainReader:
    def __init__(self) -> None:
        self.grids = GridCollector()
        self.small_grids = SmallGridCollector()
        self.saves = SaveCollector()
        self.positions = PositionCollector()
        self.table: Table | None = None
        self.in_notes = False
        self.state_line: int | None = None
        self.last: Entry | None = None
        self.stray_rows: list[int] = []  # the lines of a grid that cannot be read
        self.record_line = 0  # of the last blank line, or other start of a record
        # Rules above the first puzzle. Later ones of the same name stand above theirs too.
        self.heading: dict[str, str] = {}
        # Rules that open a paragraph are for its puzzle, or if it has none for the one above.
        self.waiting: list[Rule] = []
        self.waiting_line = 0
        self.waiting_ends: int | None = None

    def feed(self, line: int, text: str) -> Iterator[Entry]:
        if _NEW_RECORD.match(text):
            self.record_line = line
        if self.waiting and (self.record_line == line or _SECTION.fullmatch(text)):
            self.waiting_ends = self.waiting_ends or line
        if self.table and self.table.puzzle_column is None and self.table.delimiter not in text:
            self.table = None if text.strip() else self.table  # Its header was a title.
        rules = [] if self.table or len(text) > MAX_LINE_LENGTH else _rules_named(text)
        if rules and not any(entry.puzzle for entry in find_puzzles(line, text)):
            yield from self._note_rules(line, rules)
            if _CAGES in rules:
                return
        for entry in self._read_line(line, text):
            yield from self._add(entry)

    def finish(self) -> Iterator[Entry]:
        for entry in self._flush():
            yield from self._add(entry)
        yield from self._amend_last(self.waiting_line, self.waiting)
        self.waiting = []
        yield from self.positions.flush()

    def _add(self, entry: Entry) -> Iterator[Entry]:
        """A saved game's [State] is its puzzle with the player's digits added."""
        if self.waiting and self.waiting_ends and self.waiting_ends < entry.line:
            yield from self._amend_last(self.waiting_line, self.waiting)
            self.waiting = []
        if entry.puzzle and are_regions(entry.puzzle):
            if self.last is None or "regions" in self.heading:
                self.heading["regions"] = entry.puzzle
                return
            if self.positions.amend_last([("regions", entry.puzzle)]):
                return
        is_state = self.state_line is not None and entry.line > self.state_line
        if is_state:
            self.state_line = None
        if is_state and self.last and (self.last.error or entry.extends(self.last)):
            return
        self.last = entry
        yield from self.positions.add(entry)
        if (self.heading or self.waiting) and not entry.is_full:
            self.positions.amend_last([*self.heading.items(), *self.waiting])
            self.waiting = []
            # Cages and regions are one puzzle's.
            self.heading |= dict.fromkeys(self.heading.keys() & {"cagesums", "regions"}, "")

    def _amend_last(self, line: int, rules: list[Rule]) -> Iterator[Entry]:
        if not self.positions.amend_last(rules) and _CAGES in rules:
            yield from self.positions.add(refusal(line, "other_rule", rule="cages"))

    def _note_rules(self, line: int, rules: list[Rule]) -> Iterator[Entry]:
        """Of a line that has no puzzle."""
        for entry in self._flush():
            yield from self._add(entry)
        if self.last is None or any(name in self.heading for name, _value in rules):
            self.heading |= rules
        elif self.record_line < self.last.line and not self.waiting:
            yield from self._amend_last(line, rules)
        else:
            if self.waiting_ends or not self.waiting:
                yield from self._amend_last(self.waiting_line, self.waiting)
                self.waiting, self.waiting_line, self.waiting_ends = [], line, None
            self.waiting += rules

    def _read_line(self, line: int, text: str) -> Iterator[Entry]:
        if len(text) > MAX_LINE_LENGTH:
            yield from self._flush()
            yield refusal(line, "line_too_long", limit=MAX_LINE_LENGTH)
        elif heading := _SECTION.fullmatch(text):
            yield from self._flush()
            self.in_notes = heading[1].casefold() in _NOTES_SECTIONS
            self.state_line = line if heading[1].casefold() == "state" else None
        elif len(text) < _LONGEST_HEADING and _PROGRESS.fullmatch(text):
            yield from self._flush()
            self.state_line = line
        elif not self.in_notes:
            pieces = between_tags(text)
            # A table's row stays whole, so that its columns keep their places.
            for piece in [text] if self.table and len(pieces) > 1 else pieces:
                yield from self._read_piece(line, with_missing_as_blanks(piece))

    def _flush(self) -> Iterator[Entry]:
        yield from self.saves.flush()
        yield from self._settle(self.small_grids.flush())
        yield from self.grids.flush()

    def _read_piece(self, line: int, text: str) -> Iterator[Entry]:
        if self.saves.wants(text):
            yield from self._settle(self.small_grids.flush())
            yield from self.grids.flush()
            yield from self.saves.add(line, text)
            return
        if text.strip():
            yield from self.saves.flush()
        if not self.table and not self.grids.inside_grid and self.small_grids.wants(text):
            yield from self._settle(self.small_grids.add(Line(line, text)))
        else:
            yield from self._settle(self.small_grids.flush())
            yield from self._read_content(line, text)

    def _settle(self, found: Iterable[Entry | Line]) -> Iterator[Entry]:
        """Small grids, and the lines that turned out to be part of none."""
        for item in found:
            if isinstance(item, Line):
                yield from self._read_content(*item)
            else:
                yield from self.grids.flush()
                yield item

    def _read_content(self, line: int, text: str) -> Iterator[Entry]:
        is_comment = text.lstrip(" ").startswith("# ")
        if not is_comment and (noted := candidate_row(text, inside_grid=self.grids.inside_grid)):
            yield from self.grids.add(line, noted)
        elif beside := rows_side_by_side(text):
            yield from self.grids.add(line, beside)
        elif found := self._find_puzzles(line, text):
            self.stray_rows = []
            yield from self.grids.flush()
            yield from found
        elif is_gap(text):
            self.grids.add_gap()
            yield from self._account_for(line, text)
        elif line == 1 and _COUNT.fullmatch(text):
            return
        elif self.table and (fault := self.table.fault(line, text)):
            yield fault
        elif (cells := row_cells(text, inside_grid=self.grids.inside_grid)) is None:
            yield from self.grids.flush()
            self.table = Table.headed_by(text) or self.table
            yield from self._account_for(line, text)
        elif cells:
            yield from self.grids.add(line, cells)

    def _find_puzzles(self, line: int, text: str) -> list[Entry]:
        """With the rules that the line has beside them."""
        fields, text = self.table.take_rules(text) if self.table else ([], text)
        fields += _cages_in(text) if self.table else _rules_named(text)
        if labels := next(filter(are_regions, _LABELS.findall(text)), None):
            fields, text = [*fields, ("regions", labels)], text.replace(labels, " ")
        found = find_puzzles(line, self._without_extras(text))
        if labels and not found:
            return [entry_of(line, jigsaw(labels).regions)]
        return [with_shape(entry, fields) for entry in found] if fields else found

    def _account_for(self, line: int, text: str) -> Iterator[Entry]:
        """A line that is skipped as a title or a remark must not look like a puzzle."""
        rows = self.stray_rows
        if is_stray_row(text):
            if len(rows) == 9 or (rows and line - rows[-1] > _WIDEST_GAP):
                rows.clear()
            rows.append(line)
            if len(rows) == _STRAY_ROWS_OF_A_GRID:
                yield refusal(rows[0], "unknown_form")
        elif stray := stray_puzzle(line, text):
            yield from self.grids.flush()
            yield from stray

    def _without_extras(self, text: str) -> str:
        """A grid's row with a long rating would pass for a puzzle that is cut short."""
        return without_rating(self.table.without_answer(text) if self.table else text)


def _cages_in(text: str) -> list[Rule]:
    """Cages cannot be read from text, so they are only noticed."""
    return [_CAGES] if _CAGE_SIGN.search(text) else []


def _rules_named(text: str) -> list[Rule]:
    rules = _cages_in(text)
    for found in _FIELD.finditer(text) if _FIELD_MARK.search(text) else ():
        name, value = (found[1] or found[3]).casefold(), (found[2] or "").strip()
        role = role_of(name)
        # A remark may use the same words, but no cells follow them.
        has_cells = re.fullmatch(r"\W*|.*\d.*", value) and not re.match(r"\[]|0\W*$", value)
        if role == "cages" or (role == "flag" and name.startswith("cage")):
            rules += [_CAGES] if has_cells else []
        elif role == "flag":
            is_on = (has_cells and name.endswith("s")) or value.casefold().startswith("true")
            rules += [(name, "true")] if is_on else []
        elif role and role != "regions" and is_set(value):
            rules.append((name, re.split(r"[,;]|\S{50}", value)[0] if role == "variant" else value))
    return rules


def read_plain(text: str, first_line: int = 1) -> Iterator[Entry]:
    """For text above, within or below a document."""
    reader = PlainReader()
    fed = chain.from_iterable(starmap(reader.feed, enumerate(text.split("\n"), start=1)))
    return shifted(chain(fed, reader.finish()), first_line - 1)
