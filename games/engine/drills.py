"""Positions in which one technique is the easiest step, and the judging of answers to them."""

import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from random import Random

from games.engine.chance import pick
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK, check_shape
from games.engine.killer.teaching import drill_board
from games.engine.practice import random_look
from games.engine.solver import solve
from games.engine.techniques import TECHNIQUES, Technique, cages, every_step, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

POSITION_LIST = "drill_positions.json"
# The kinds of answer.
PLACE, ELIMINATE = "place", "eliminate"


@dataclass(frozen=True)
class Position:
    """`grid` is `puzzle` with the digits placed since. A filled cell has no candidates."""

    technique: str
    puzzle: str
    grid: str
    candidates: tuple[tuple[int, ...], ...]
    geometry: Geometry = CLASSIC

    def board(self) -> Board:
        return Board.from_grid(self.grid, self.candidates, self.geometry)


def drill_position(technique: str, seed: str | int) -> Position:
    """A listed position in a new look, with all its digits as givens. A seed repeats it.

    A killer's position comes from a new game instead, since cages allow few other looks.
    """
    if technique in cages.NAMES:
        board = drill_board(technique, str(seed))
        candidates = tuple(map(board.candidates, board.geometry.cells))
        return Position(technique, board.grid, board.grid, candidates, board.geometry)
    _check_name(technique)
    random = Random(f"drill:{technique}:{seed}")
    listed = listed_positions()[technique]
    board = read_board(pick(listed, random))
    sources, digits = random_look(random)
    grid = "".join(digits[board.grid[cell]] for cell in sources)
    candidates = tuple(
        tuple(sorted(int(digits[str(digit)]) for digit in board.candidates(cell)))
        for cell in sources
    )
    return Position(technique, grid, grid, candidates)


def position_in_game(puzzle: str, grid: str, technique: str) -> Position | None:
    """Where a player's grid leads once its wrong digits are out and all easier steps are made.

    None if the technique has no step there. Raises BadPuzzle unless the puzzle has one solution.
    """
    easier = easier_than(technique)
    check_shape(grid, CLASSIC)
    board = Board.from_grid(
        "".join(
            right if right in (given, digit) else BLANK
            for given, digit, right in zip(puzzle, grid, solve(puzzle), strict=True)
        )
    )
    while step := next_step(board, easier):
        board.apply(step)
    if not TECHNIQUES[technique].find(board):
        return None
    candidates = tuple(map(board.candidates, range(len(grid))))
    return Position(technique, puzzle, board.grid, candidates)


def first_step(position: Position) -> Step:
    """The step that a hint would show."""
    for step in every_step(position.technique, position.board()):
        return step
    raise ValueError(f"The position has no step of {position.technique}.")


def step_giving(position: Position, kind: str, cell: int, digit: int) -> Step | None:
    """A step of the position's technique that gives this answer, or None if it is not right.

    A digit that a step's eliminations leave as a single is right too. That step then places it.
    """
    if kind not in (PLACE, ELIMINATE):
        raise ValueError(f"An answer's kind is {PLACE!r} or {ELIMINATE!r}, not {kind!r}.")
    board = position.board()
    if cell not in position.geometry.cells or digit not in board.candidates(cell):
        return None
    steps = []
    for step in every_step(position.technique, board):
        if (cell, digit) in (step.placements if kind == PLACE else step.eliminations):
            return step
        steps.append(step)
    for step in steps:
        after = board.copy()
        after.apply(step)
        if kind == PLACE and step.eliminations and _is_single(after, cell, digit):
            return replace(step, placements=((cell, digit),))
        # A cage that settles a cell rules candidates out too, and its drills ask for either.
        is_gone = digit not in after.candidates(cell) and (cell, digit) not in step.placements
        if kind == ELIMINATE and step.cages and is_gone:
            return step
    return None


def _is_single(board: Board, cell: int, digit: int) -> bool:
    """Whether the digit is the cell's last candidate, or the cell its last place in a unit."""
    places = (board.places[digit] & board.masks.in_unit[at] for at in board.masks.units_at[cell])
    return board.candidates(cell) == (digit,) or 1 << cell in places


def easier_than(technique: str) -> list[Technique]:
    _check_name(technique)
    return list(TECHNIQUES.values())[: list(TECHNIQUES).index(technique)]


@cache
def listed_positions() -> dict[str, list[str]]:
    """For each technique, the lines that `drill_search` found."""
    return dict(json.loads(files("games.engine").joinpath(POSITION_LIST).read_text("ascii")))


def write_board(board: Board) -> str:
    """A line of the list: the grid, then `cell:digit` for each candidate that steps took out."""
    untouched = Board.from_grid(board.grid)
    gone = [
        f"{cell}:{digit}"
        for cell in range(len(board.grid))
        for digit in untouched.candidates(cell)
        if digit not in board.candidates(cell)
    ]
    return " ".join([board.grid, *gone])


def read_board(line: str) -> Board:
    grid, *gone = line.split()
    untouched = Board.from_grid(grid)
    notes = [
        [digit for digit in untouched.candidates(cell) if f"{cell}:{digit}" not in gone]
        for cell in range(len(grid))
    ]
    return Board.from_grid(grid, notes)


def _check_name(technique: str) -> None:
    if technique not in TECHNIQUES:
        raise ValueError(f"There is no technique {technique!r}.")
