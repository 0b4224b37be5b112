"""Finds the worked example of each technique."""

from functools import cache
from typing import NamedTuple

from games.engine.grader import solving_path
from games.engine.practice import listed_puzzles
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step


class Example(NamedTuple):
    """A generated puzzle, solved up to the step that shows a technique."""

    puzzle: str
    grid: str
    candidates: tuple[tuple[int, ...], ...]
    step: Step


@cache
def worked_example(technique: str) -> Example:
    puzzle = listed_puzzles()[technique][0]
    board = Board.from_grid(puzzle)
    for step in solving_path(puzzle):
        if step.technique == technique:
            return Example(puzzle, board.grid, tuple(map(board.candidates, range(81))), step)
        board.apply(step)
    raise LookupError(f"The first puzzle listed for {technique} does not need it.")
