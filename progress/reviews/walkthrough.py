"""The named steps from any position of an attempt to the end."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from core.refusals import Invalid
from games.engine.grid import BLANK
from games.engine.hindsight import hints_to_end
from games.engine.hint import wrong_cells
from solves.board import Board
from solves.hints import StagedHint, stage_hint
from solves.models import Attempt
from solves.state import move_log


@dataclass(frozen=True)
class PathStep:
    """The digits and each cell's candidates before the step, which all earlier steps lead to."""

    grid: str
    notes: list[list[int]]
    step: StagedHint


@dataclass(frozen=True)
class Walkthrough:
    move: int
    # The player's digits, without the wrong ones.
    grid: str
    # The cells that those were taken from.
    wrong: list[int]
    steps: list[PathStep]


def steps_from(attempt: Attempt, move: int) -> Walkthrough:
    """From the position after the first `move` moves of the log. 0 is the puzzle itself."""
    moves, answer, geometry = move_log(attempt), attempt.game.answer, attempt.game.geometry
    if not 0 <= move <= len(moves):
        reason = _("Must be a whole number from %(low)d to %(high)d.")
        raise Invalid("move", reason, low=0, high=len(moves))
    played = str(Board(attempt.game.puzzle, moves[:move]))
    wrong = wrong_cells(played, answer)
    grid = "".join(BLANK if cell in wrong else digit for cell, digit in enumerate(played))
    steps = [
        PathStep(
            board.grid,
            [list(board.candidates(cell)) for cell in range(len(grid))],
            # What a step rests on comes earlier in this same list.
            replace(stage_hint(hint, Board(board.grid), geometry), rests_on=[]),
        )
        for board, hint in hints_to_end(grid, answer, geometry)
    ]
    return Walkthrough(move, grid, wrong, steps)
