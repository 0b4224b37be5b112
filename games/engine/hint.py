"""What to tell a player next, from their own digits and notes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.engine.grid import BLANK, CELLS
from games.engine.levels import Tier
from games.engine.techniques import TECHNIQUES, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

Notes = Sequence[Collection[int]]


@dataclass(frozen=True)
class WrongDigit:
    cell: int
    digit: int


@dataclass(frozen=True)
class MissingNote:
    """The cell has notes, and they leave out its answer."""

    cell: int
    digit: int


@dataclass(frozen=True)
class Deduction:
    step: Step
    candidates: list[tuple[int, ...]]


@dataclass(frozen=True)
class Reveal:
    """No named technique applies, which only a puzzle from outside can come to."""

    cell: int
    digit: int


Hint = WrongDigit | MissingNote | Deduction | Reveal


def wrong_cells(grid: str, answer: str) -> list[int]:
    return [cell for cell in CELLS if grid[cell] not in (BLANK, answer[cell])]


def find_hint(grid: str, notes: Notes, answer: str) -> Hint:
    """For a board that is not solved. Mistakes come first: reasoning from one leads anywhere."""
    if wrong := wrong_cells(grid, answer):
        return WrongDigit(wrong[0], int(grid[wrong[0]]))
    blanks = [cell for cell in CELLS if grid[cell] == BLANK]
    for cell in blanks:
        if notes[cell] and int(answer[cell]) not in notes[cell]:
            return MissingNote(cell, int(answer[cell]))
    # A single that the digits alone show is easier to believe than one that rests on notes.
    board = Board.from_grid(grid)
    step = next_step(board)
    if step is None or TECHNIQUES[step.technique].tier != Tier.SINGLES:
        board = Board.from_grid(grid, notes)
        step = next_step(board)
    if step is None:
        cell = min(blanks, key=lambda blank: len(board.candidates(blank)))
        return Reveal(cell, int(answer[cell]))
    return Deduction(step, [board.candidates(cell) for cell in CELLS])
