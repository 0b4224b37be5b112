"""Reads text line by line: lists, tables, links and drawn grids, in any mixture."""

import re
from collections.abc import Iterable, Iterator

from games.engine.formats.entry import Entry, entry_of, refusal
from games.engine.formats.grids import GridCollector
from games.engine.formats.labels import between_tags, without_rating
from games.engine.formats.one_line import find_puzzles
from games.engine.formats.positions import PositionCollector
from games.engine.formats.rows import candidate_row, row_cells
from games.engine.formats.shapes import are_regions, json_in, with_shape
from games.engine.formats.side_by_side import rows_side_by_side
from games.engine.formats.small_grids import Line, SmallGridCollector
from games.engine.formats.spellings import with_missing_as_blanks
from games.engine.formats.strays import is_stray_row, stray_puzzle
from games.engine.formats.tables import Table
from games.engine.formats.text import MAX_LINE_LENGTH
from games.engine.geometry import jigsaw

_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\W*")
_LONGEST_HEADING = 40
_NOTES_SECTIONS = {"pencilmarks", "pencil marks", "candidates"}
_PROGRESS = re.compile(
    r"\W*(?:(?:my|current) )?(?:progress|position|state|so far|进度|当前盘面)\W*", re.IGNORECASE
)
_COUNT = re.compile(r"\s*[1-9]\d{1,6}\s*")  # Some collections start with their size.
_CAGES = re.compile(
    r"""(?<![a-z])cages["']? ?[]:=](?! ?(?:\[]|null|0|none)(?!\w))""", re.IGNORECASE
)
# A jigsaw's regions may follow its givens with no gap.
_LABELS = re.compile(r"[0-9A-Ia-i]{81}(?![0-9A-Za-z.])")
_STRAY_ROWS_OF_A_GRID = 3
_WIDEST_GAP = 3  # in lines, between two rows of one grid


class PlainReader:
    def __init__(self) -> None:
        self.grids = GridCollector()
        self.small_grids = SmallGridCollector()
        self.positions = PositionCollector()
        self.table: Table | None = None
        self.in_notes = False
        self.state_line: int | None = None
        self.last: Entry | None = None
        self.stray_rows: list[int] = []  # the lines of a grid that cannot be read

    def read(self, lines: Iterable[str]) -> Iterator[Entry]:
        yield from self.feed(lines, 1)
        yield from self.finish()

    def feed(self, lines: Iterable[str], first_line: int) -> Iterator[Entry]:
        for line, text in enumerate(lines, first_line):
            for entry in self._read_line(line, text):
                yield from self._unless_progress(entry)

    def finish(self) -> Iterator[Entry]:
        for entry in self._flush():
            yield from self._unless_progress(entry)
        yield from self.positions.flush()

    def _unless_progress(self, entry: Entry) -> Iterator[Entry]:
        """A saved game's [State] is its puzzle with the player's digits added."""
        regions = {"regions": entry.puzzle}
        if are_regions(entry.puzzle or "") and self.positions.amend_last(regions):
            return
        is_state = self.state_line is not None and entry.line > self.state_line
        if is_state:
            self.state_line = None
        if not (is_state and self.last and (self.last.error or entry.extends(self.last))):
            self.last = entry
            yield from self.positions.add(entry)

    def _read_line(self, line: int, text: str) -> Iterator[Entry]:
        if len(text) > MAX_LINE_LENGTH:
            yield from self._flush()
            yield refusal(line, "line_too_long", limit=MAX_LINE_LENGTH)
        elif _CAGES.search(text) and not self.table and not find_puzzles(line, text):
            yield from self._flush()
            if not self.positions.amend_last({"variant": "cages"}):
                yield refusal(line, "other_rule", rule="cages")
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
        yield from self._settle(self.small_grids.flush())
        yield from self.grids.flush()

    def _read_piece(self, line: int, text: str) -> Iterator[Entry]:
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
        elif not text.strip(' \f"') or text.lstrip(" ").startswith("#"):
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
        fields, text = self.table.take_rules(text) if self.table else ({}, text)
        if text.lstrip().startswith("{") and isinstance(record := json_in(text.rstrip(", ")), dict):
            fields = record
        elif _CAGES.search(text) and not self.table:
            fields = {"variant": "cages"}
        if labels := next(filter(are_regions, _LABELS.findall(text)), None):
            fields, text = fields | {"regions": labels}, text.replace(labels, " ")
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


def read_plain(lines: Iterable[str]) -> Iterator[Entry]:
    return PlainReader().read(lines)
