"""Finds the worked example of each technique."""

from functools import cache
from typing import NamedTuple

from games.engine.geometry import CLASSIC, Geometry
from games.engine.grader import solving_path
from games.engine.killer.teaching import example_board
from games.engine.practice import listed_puzzles
from games.engine.techniques import cages, every_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step


class Example(NamedTuple):
    """A generated puzzle, solved up to the step that shows a technique."""

    puzzle: str
    grid: str
    candidates: tuple[tuple[int, ...], ...]
    step: Step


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
    if placed := dict(step.placements):
        # The sums alone give the digit, so candidates would only be in the way.
        candidates = tuple((placed[cell],) if cell in placed else () for cell in range(81))
    return Example(board.grid, board.grid, candidates, step)
