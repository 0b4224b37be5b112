"""Writes collections of games, each in a form that the reader takes back."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import isqrt
from operator import attrgetter
from typing import Any

from games.engine.formats.solo import write_id
from games.engine.geometry import VARIANTS, Geometry

_FIELDS = ("puzzle", "answer", "level", "score", "hardest", "code")
# The number of their cells tells these apart.
_PLAIN_VARIANTS = ("classic", "4x4", "6x6")


@dataclass(frozen=True, slots=True)
class Record:
    """A game as it is exported. No field can hold a quote, a comma or markup."""

    puzzle: str
    answer: str
    level: str
    score: int
    hardest: str
    code: str
    geometry: Geometry


@dataclass(frozen=True, slots=True)
class Format:
    label: str
    extensions: tuple[str, ...]  # the usual one first
    content_type: str
    has_answers: bool
    write: Callable[[Iterable[Record]], Iterator[str]]  # gives lines, without their ends
    variants: tuple[str, ...] = ("classic",)  # those that read back as themselves


def shape_fields(geometry: Geometry) -> dict[str, Any]:
    """What a JSON record needs beside its puzzle."""
    return {
        "variant": geometry.variant,
        "size": geometry.size,
        "regions": geometry.regions,
        "cages": [{"sum": cage.sum, "cells": list(cage.cells)} for cage in geometry.cages],
    }


def as_line(puzzle: str, geometry: Geometry) -> str:
    """The shortest usual spelling that reads back as the same puzzle."""
    if geometry.variant in _PLAIN_VARIANTS:
        return puzzle
    return write_id(puzzle, geometry) or json.dumps({"puzzle": puzzle} | shape_fields(geometry))


def _write_lines(records: Iterable[Record]) -> Iterator[str]:
    return (record.puzzle for record in records)


def _write_csv(records: Iterable[Record]) -> Iterator[str]:
    yield ",".join(_FIELDS)
    for puzzle, answer, *rest in map(attrgetter(*_FIELDS), records):
        yield ",".join([_as_text(puzzle), _as_text(answer), *map(str, rest)])


def _as_text(grid: str) -> str:
    """Spelt so that no spreadsheet takes it for a number, which it would round."""
    dotted = grid.replace("0", ".")
    size = isqrt(len(grid))
    rows = (dotted[at : at + size] for at in range(0, len(grid), size))
    return dotted if ".." in dotted else "/".join(rows)


def _write_json(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    last = None
    for record in records:
        if last:
            yield f"  {last},"
        fields = {name: getattr(record, name) for name in _FIELDS}
        last = json.dumps(fields | shape_fields(record.geometry))
    if last:
        yield f"  {last}"
    yield "]"


def _write_opensudoku(records: Iterable[Record]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield "<opensudoku>"
    yield "  <name>Sudoku</name>"
    yield from (f'  <game data="{record.puzzle}" />' for record in records)
    yield "</opensudoku>"


def _write_solo(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        game_id = write_id(record.puzzle, record.geometry)
        if game_id is None:
            raise ValueError(f"A Solo game ID cannot describe game {record.code}.")
        yield game_id


FORMATS = {
    "lines": Format(
        "One puzzle a line", (".txt", ".sdm"), "text/plain", False, _write_lines, _PLAIN_VARIANTS
    ),
    "csv": Format("CSV", (".csv",), "text/csv", True, _write_csv, _PLAIN_VARIANTS),
    "json": Format("JSON", (".json",), "application/json", True, _write_json, VARIANTS),
    "opensudoku": Format(
        "OpenSudoku XML", (".opensudoku", ".xml"), "application/xml", False, _write_opensudoku
    ),
    "solo": Format("Solo game IDs", (".solo",), "text/plain", False, _write_solo, VARIANTS),
}
