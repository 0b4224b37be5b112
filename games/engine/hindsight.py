"""What logic had to offer in a game that is over. Every grid here holds right digits only."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from games.engine import cover
from games.engine.grid import BLANK
from games.engine.hint import Deduction, Reveal, deduction, reveal
from games.engine.levels import Tier
from games.engine.premises import holds, needed_steps
from games.engine.techniques import TECHNIQUES, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.masks import UNITS_AT
from games.engine.techniques.step import Step

# Stands for a technique where none of the named ones applies.
TRIAL = "trial"
RANKS = {name: rank for rank, name in enumerate([*TECHNIQUES, TRIAL])}

_SINGLES = [each for each in TECHNIQUES.values() if each.tier == Tier.SINGLES]
_BEYOND_SINGLES = [each for each in TECHNIQUES.values() if each.tier > Tier.SINGLES]


@lru_cache(maxsize=512)
def harder_step(grid: str, state: int) -> Step | None:
    """Kept, because singles run out at the same states for the engine, the player and a stall."""
    return next_step(Board(grid, state), _BEYOND_SINGLES)


def _easiest_step(board: Board) -> Step | None:
    return next_step(board, _SINGLES) or harder_step(board.grid, board.state)


def step_to_find(grid: str, answer: str) -> Deduction | Reveal:
    """The hardest of the steps that the next digit needs, resting on those that lead to it."""
    board = Board.from_grid(grid)
    earlier: list[Step] = []
    while (step := _easiest_step(board)) and not step.placements:
        earlier.append(step)
        board.apply(step)
    if step is None:
        return reveal(board, answer)
    needed = [*needed_steps(grid, earlier, step), step]
    hardest = max(needed, key=lambda one: RANKS[one.technique])
    return deduction(grid, needed_steps(grid, needed[: needed.index(hardest)], hardest), hardest)


def steps_to_end(grid: str, answer: str) -> Iterator[tuple[Board, Step]]:
    """Each easiest step with the board before it. A step of trial takes a digit from the answer."""
    board = Board.from_grid(grid)
    while BLANK in board.grid:
        step = _easiest_step(board)
        if step is None:
            told = reveal(board, answer)
            step = Step(TRIAL, ((told.cell, told.digit),), (), (told.cell,), (told.digit,))
        yield board, step
        board = Board(board.grid, board.state)
        board.apply(step)


def hints_to_end(grid: str, answer: str) -> Iterator[tuple[Board, Deduction | Reveal]]:
    """The same steps as hints. One that the digits alone do not show rests on the last removal."""
    last_removal: tuple[Deduction, ...] = ()
    for board, step in steps_to_end(grid, answer):
        if step.technique == TRIAL:
            yield board, Reveal(*step.placements[0])
            continue
        found = Deduction(step, [board.candidates(cell) for cell in range(len(grid))])
        stands_alone = not last_removal or holds(step, Board.from_grid(board.grid))
        yield board, found if stands_alone else replace(found, rests_on=last_removal)
        if step.eliminations:
            last_removal = (found,)


class Follower:
    """Follows a player's right digits. What was ruled out for one stays so, as in their notes."""

    def __init__(self, puzzle: str, answer: str) -> None:
        self.board, self.answer = Board.from_grid(puzzle), answer

    def place(self, cell: int) -> str:
        """Fills the cell, and names the hardest technique that had to be found for its digit."""
        digit = int(self.answer[cell])
        technique = self._single(cell, digit) or self._work_towards(cell)
        self.board.apply(Step(technique, ((cell, digit),), (), (cell,), (digit,)))
        return technique

    def _single(self, cell: int, digit: int) -> str | None:
        if any(self.board.spots[unit][digit - 1].bit_count() == 1 for unit in UNITS_AT[cell]):
            return "hidden_single"
        return "naked_single" if len(self.board.candidates(cell)) == 1 else None

    def _work_towards(self, cell: int) -> str:
        """Takes the easiest steps until the cell is filled, and keeps what they rule out."""
        ahead, used = self.board, ["hidden_single"]
        while True:
            state, placed, _ = cover.settle(ahead.state)
            ahead = Board(cover.fill(ahead.grid, placed), state)
            if ahead.grid[cell] != BLANK:
                return max(used, key=RANKS.__getitem__)
            step = harder_step(ahead.grid, ahead.state)
            if step is None:
                return TRIAL
            used.append(step.technique)
            ahead.apply(step)
            self.board.apply(replace(step, placements=()))
