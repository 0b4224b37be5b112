"""Writes collections of games, each in a form that the reader takes back."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Record(NamedTuple):
    """A game as it is exported. No field can hold a quote, a comma or markup."""

    puzzle: str
    answer: str
    level: str
    score: int
    hardest: str
    code: str


class Format(NamedTuple):
    label: str
    extensions: tuple[str, ...]  # the usual one first
    content_type: str
    has_answers: bool
    write: Callable[[Iterable[Record]], Iterator[str]]  # gives lines, without their ends


def _write_lines(records: Iterable[Record]) -> Iterator[str]:
    return (record.puzzle for record in records)


def _write_csv(records: Iterable[Record]) -> Iterator[str]:
    yield ",".join(Record._fields)
    for puzzle, answer, *rest in records:
        yield ",".join([_as_text(puzzle), _as_text(answer), *map(str, rest)])


def _as_text(grid: str) -> str:
    """Spelt so that no spreadsheet takes it for a number, which it would round."""
    dotted = grid.replace("0", ".")
    return dotted if ".." in dotted else "/".join(dotted[at : at + 9] for at in range(0, 81, 9))


def _write_json(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    last = None
    for record in records:
        if last:
            yield f"  {last},"
        last = json.dumps(record._asdict())
    if last:
        yield f"  {last}"
    yield "]"


def _write_opensudoku(records: Iterable[Record]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield "<opensudoku>"
    yield "  <name>Sudoku</name>"
    yield from (f'  <game data="{record.puzzle}" />' for record in records)
    yield "</opensudoku>"


FORMATS = {
    "lines": Format("One puzzle a line", (".txt", ".sdm"), "text/plain", False, _write_lines),
    "csv": Format("CSV", (".csv",), "text/csv", True, _write_csv),
    "json": Format("JSON", (".json",), "application/json", True, _write_json),
    "opensudoku": Format(
        "OpenSudoku XML", (".opensudoku", ".xml"), "application/xml", False, _write_opensudoku
    ),
}
