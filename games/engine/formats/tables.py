"""Uses a table's header, where there is one, to tell its puzzles from its other columns."""

import csv
from dataclasses import dataclass, field
from typing import Self

from games.engine.formats.entry import CLUE, Entry, count_cells, refusal
from games.engine.formats.fields import bare, names_answer, names_puzzle, role_of
from games.engine.formats.small import entry_of_any_size

_MAX_CLUES = 60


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
        puzzle = next((column for column, name in names if names_puzzle(name)), None)
        answer = next((column for column, name in names if names_answer(name)), None)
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
        return refusal(line, "missing_puzzle") if is_record and not names_puzzle(value) else None

    def _fields(self, text: str) -> list[str]:
        reader = csv.reader([text[: csv.field_size_limit()]], delimiter=self.delimiter)
        return [each.strip() for each in next(reader, [])]
