"""The techniques in the order that they are taught, each with its level, words and example."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt
from typing import NamedTuple

from django.urls import reverse

from games.engine.geometry import CLASSIC, Geometry
from games.engine.grader import solving_path
from games.engine.killer.teaching import example_board
from games.engine.practice import first_level, listed_puzzles
from games.engine.techniques import TECHNIQUES, cages, every_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step
from games.learn.lessons import LESSONS, Lesson
from games.learn.names import all_of
from games.models import LevelName, Variant
from games.stock import site_rules


class Example(NamedTuple):
    """A generated puzzle, solved up to the step that shows a technique."""

    puzzle: str
    grid: str
    candidates: tuple[tuple[int, ...], ...]
    step: Step

    @property
    def has_candidates(self) -> bool:
        """Where the digits or the sums alone give a digit, candidates would only be in the way."""
        return not self.step.placements or self.step.technique == "bug_plus_one"


def example_geometry(technique: str) -> Geometry:
    """The shape of the grid that the worked example stands on."""
    return example_board(technique).geometry if technique in cages.NAMES else CLASSIC


@cache
def worked_example(technique: str) -> Example:
    if technique in cages.NAMES:
        return _killer_example(technique)
    puzzle = listed_puzzles()[technique][0]
    board = Board.from_grid(puzzle)
    for step in solving_path(puzzle):
        if step.technique == technique:
            return Example(puzzle, board.grid, tuple(map(board.candidates, range(81))), step)
        board.apply(step)
    raise LookupError(f"The first puzzle listed for {technique} does not need it.")


def _killer_example(technique: str) -> Example:
    board = example_board(technique)
    step = next(every_step(technique, board))
    candidates = tuple(map(board.candidates, board.geometry.cells))
    return Example(board.grid, board.grid, candidates, step)


@dataclass(frozen=True)
class Thumbnail:
    """Each string is an SVG path, in which a cell is one unit wide."""

    size: int
    shaded: str
    pattern: str
    chain: str
    targets: str
    places: bool


@cache
def thumbnail(technique: str) -> Thumbnail:
    example = worked_example(technique)
    step, size = example.step, isqrt(len(example.grid))
    targets = {cell for cell, _digit in step.placements or step.eliminations}
    stops = [_middle(node[0][0], size) for node in step.chain]
    return Thumbnail(
        size=size,
        shaded="".join(_rectangle(CLASSIC.units[unit], size) for unit in step.units),
        pattern=_dots(set(step.cells) - targets, size),
        chain=f"M{' '.join(stops)}" if stops else "",
        targets=_dots(targets, size),
        places=bool(step.placements),
    )


def _middle(cell: int, size: int) -> str:
    """The picture's origin is the middle of the first cell, which keeps these numbers short."""
    row, column = divmod(cell, size)
    return f"{column} {row}"


def _dots(cells: Iterable[int], size: int) -> str:
    """A line of no length is drawn as its cap: a circle or a square."""
    return "".join(f"M{_middle(cell, size)}h0" for cell in sorted(cells))


def _rectangle(unit: tuple[int, ...], size: int) -> str:
    top, left = divmod(min(unit), size)
    bottom, right = divmod(max(unit), size)
    return f"M{left - 0.5} {top - 0.5}H{right + 0.5}V{bottom + 0.5}H{left - 0.5}z"


@dataclass(frozen=True)
class Topic:
    technique: str
    level: LevelName
    heading: str  # its level, and the others that allow the same techniques
    lesson: Lesson

    @property
    def url(self) -> str:
        return reverse("technique", args=[self.technique])

    @property
    def picture(self) -> Thumbnail:
        return thumbnail(self.technique)


def topics() -> list[Topic]:
    rules = site_rules(Variant.CLASSIC)
    headings = {
        level.name: all_of(
            LevelName(other.name).label for other in rules if other.tier == level.tier
        )
        for level in rules
    }
    levels = {name: first_level(name, rules) for name in TECHNIQUES}
    return [
        Topic(name, LevelName(level), headings[level], LESSONS[name])
        for name, level in levels.items()
    ]


def killer_topics() -> list[Topic]:
    """The techniques that only a killer has. They share one heading."""
    rules, heading = site_rules(Variant.KILLER), str(Variant.KILLER.label)
    return [
        Topic(name, LevelName(first_level(name, rules)), heading, LESSONS[name])
        for name in cages.NAMES
    ]


def course_of(technique: str) -> list[Topic]:
    """The topics that are taught together with this one."""
    return killer_topics() if technique in cages.NAMES else topics()
