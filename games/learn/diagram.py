"""Lays a worked example out for `learn/diagram.html`, in the units of its SVG."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from games.drawing import Overlay, overlay_of
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK
from games.engine.techniques.step import Candidate
from games.learn.catalogue import Example
from games.learn.marking import Drawing, drawing_from_digits, drawing_of

CELL = 60
NOTE = 19  # from one candidate to the next
MARK_RADIUS = 11
# In a killer the candidates close up and move down, to clear a cage's line and its sum.
CAGED_NOTE, CAGED_DROP = 13, 6
# Links are bowed, or those along one line would hide each other and the candidates between.
BOW = 18


class Point(NamedTuple):
    x: int
    y: int


class Glyph(NamedTuple):
    kind: str
    digit: int
    x: int
    y: int


class Link(NamedTuple):
    kind: str
    path: str


@dataclass(frozen=True)
class Diagram:
    shaded: list[Point]
    framed: list[Point]
    glyphs: list[Glyph]
    links: list[Link]
    marks: frozenset[str]
    legend: dict[str, str]
    cages: Overlay | None = None


def draw(example: Example, geometry: Geometry) -> Diagram:
    step = example.step
    if step.technique.endswith("_single"):
        drawing = drawing_from_digits(step, example.grid, geometry)
    else:
        drawing = drawing_of(step, example.candidates, geometry)
    marks = {(mark.cell, mark.digit): mark.kind for mark in drawing.marks}
    links = list(_links(drawing))
    used = {*marks.values(), *(link.kind for link in links)}
    return Diagram(
        shaded=[
            _corner(cell)
            for cell in sorted({c for unit in step.units for c in CLASSIC.units[unit]})
        ],
        framed=[_corner(cell) for cell in step.cells],
        glyphs=[*_labels(), *_digits(example, marks, bool(geometry.cages))],
        links=links,
        marks=frozenset(marks.values()),
        legend={each.kind: each.text for each in drawing.legend if each.kind in used},
        cages=overlay_of(geometry) if geometry.cages else None,
    )


def _labels() -> Iterator[Glyph]:
    for line in range(9):
        middle = CELL * line + CELL // 2
        yield Glyph("label", line + 1, middle, -13)
        yield Glyph("label", line + 1, -12, middle)


def _digits(example: Example, marks: dict[Candidate, str], caged: bool) -> Iterator[Glyph]:
    for cell, digit in enumerate(example.grid):
        if digit != BLANK:
            kind = "entered" if example.puzzle[cell] == BLANK else "given"
            yield Glyph(marks.get((cell, int(digit)), kind), int(digit), *_position((cell, 5)))
        for note in example.candidates[cell] if example.has_candidates else ():
            yield Glyph(marks.get((cell, note), "note"), note, *_position((cell, note), caged))
    if not example.has_candidates:
        cell, placed = example.step.placements[0]
        yield Glyph("placed", placed, *_position((cell, 5)))


def _links(drawing: Drawing) -> Iterator[Link]:
    for link in drawing.links:
        start, end = _position(link.start), _position(link.end)
        if dist(start, end) > 2 * MARK_RADIUS:
            yield Link(link.kind, _curve(start, end))


def _curve(start: Point, end: Point) -> str:
    length = dist(start, end)
    bow = min(BOW / length, 0.3)
    x = (start.x + end.x) / 2 + (end.y - start.y) * bow
    y = (start.y + end.y) / 2 - (end.x - start.x) * bow
    return f"M{start.x} {start.y}Q{x:.0f} {y:.0f} {end.x} {end.y}"


def _corner(cell: int) -> Point:
    return Point(cell % 9 * CELL, cell // 9 * CELL)


def _position(candidate: Candidate, caged: bool = False) -> Point:
    cell, digit = candidate
    corner = _corner(cell)
    row, column = divmod(digit - 1, 3)
    note, drop = (CAGED_NOTE, CAGED_DROP) if caged else (NOTE, 0)
    return Point(
        corner.x + CELL // 2 + (column - 1) * note, corner.y + CELL // 2 + (row - 1) * note + drop
    )
