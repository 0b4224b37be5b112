"""What to tell a player next, from their digits.

Notes are never evidence, since people write them partly. They only show which steps the player
has made already.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK
from games.engine.premises import needed_steps, restate
from games.engine.techniques import next_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Candidate, Step

Notes = Sequence[Collection[int]]


@dataclass(frozen=True)
class WrongDigit:
    cell: int
    digit: int


@dataclass(frozen=True)
class MissingNote:
    """The player had noted the cell's answer, and took it out by hand."""

    cell: int
    digit: int


@dataclass(frozen=True)
class Deduction:
    """`candidates` are those that the digits leave, once the steps of `rests_on` are made."""

    step: Step
    candidates: list[tuple[int, ...]]
    # In order: each follows from the digits and those before it.
    rests_on: tuple["Deduction", ...] = ()


@dataclass(frozen=True)
class Reveal:
    """No named technique applies, which only a puzzle from outside can come to."""

    cell: int
    digit: int


Hint = WrongDigit | MissingNote | Deduction | Reveal


def wrong_cells(grid: str, answer: str) -> list[int]:
    return [cell for cell, digit in enumerate(grid) if digit not in (BLANK, answer[cell])]


def find_hint(
    grid: str,
    notes: Notes,
    answer: str,
    taken_out: Collection[Candidate] = (),
    geometry: Geometry = CLASSIC,
) -> Hint:
    """For a board that is not solved. Mistakes come first: reasoning from one leads anywhere.

    `taken_out` holds the notes that the player wrote and then removed by hand.
    """
    if wrong := wrong_cells(grid, answer):
        return WrongDigit(wrong[0], int(grid[wrong[0]]))
    blanks = [cell for cell in geometry.cells if grid[cell] == BLANK]
    for cell in blanks:
        digit = int(answer[cell])
        if (cell, digit) in taken_out and _lacks(notes[cell], digit):
            return MissingNote(cell, digit)
    board = Board.from_grid(grid, geometry=geometry)
    passed_over: list[Step] = []
    while step := next_step(board):
        if not _already_made(step, notes):
            return deduction(grid, needed_steps(grid, passed_over, step, geometry), step, geometry)
        passed_over.append(step)
        board.apply(step)
    return reveal(board, answer)


def reveal(board: Board, answer: str) -> Reveal:
    """The answer of a cell with the fewest candidates, where a trial is most likely to be right."""
    blanks = [cell for cell in board.geometry.cells if board.grid[cell] == BLANK]
    cell = min(blanks, key=lambda blank: len(board.candidates(blank)))
    return Reveal(cell, int(answer[cell]))


def _already_made(step: Step, notes: Notes) -> bool:
    if step.placements:
        return False
    return all(_lacks(notes[cell], digit) for cell, digit in step.eliminations)


def _lacks(noted: Collection[int], digit: int) -> bool:
    """A cell without notes says nothing about any digit."""
    return bool(noted) and digit not in noted


def deduction(grid: str, needed: list[Step], step: Step, geometry: Geometry) -> Deduction:
    """The step, stated for the candidates that are left once only the needed steps are made."""
    board = Board.from_grid(grid, geometry=geometry)
    rests_on = []
    for earlier in needed:
        rests_on.append(Deduction(restate(earlier, board), _candidates(board)))
        board.apply(earlier)
    return Deduction(restate(step, board), _candidates(board), tuple(rests_on))


def _candidates(board: Board) -> list[tuple[int, ...]]:
    return [board.candidates(cell) for cell in board.geometry.cells]
