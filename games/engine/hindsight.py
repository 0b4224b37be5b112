"""What logic had to offer in a game that is over. Every grid here holds right digits only."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.hint import Deduction, Reveal, deduction, holds, needed_steps, reveal
from games.engine.techniques import ALL_TECHNIQUES, SINGLES, beyond_singles, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

# Stands for a technique where none of the named ones applies.
TRIAL = "trial"
RANKS = {name: rank for rank, name in enumerate([*ALL_TECHNIQUES, TRIAL])}


@lru_cache(maxsize=512)
def harder_step(grid: str, state: int, geometry: Geometry) -> Step | None:
    """Kept, because singles run out at the same states for the engine, the player and a stall."""
    return next_step(Board(grid, state, geometry), beyond_singles(geometry))


def _easiest_step(board: Board) -> Step | None:
    return next_step(board, SINGLES) or harder_step(board.grid, board.state, board.geometry)


def step_to_find(grid: str, answer: str, geometry: Geometry) -> Deduction | Reveal:
    """The hardest of the steps that the next digit needs, resting on those that lead to it."""
    board = Board.from_grid(grid, geometry=geometry)
    earlier: list[Step] = []
    while (step := _easiest_step(board)) and not step.placements:
        earlier.append(step)
        board.apply(step)
    if step is None:
        return reveal(board, answer)
    needed = [*needed_steps(grid, earlier, step, geometry), step]
    hardest = max(needed, key=lambda one: RANKS[one.technique])
    rests_on = needed_steps(grid, needed[: needed.index(hardest)], hardest, geometry)
    return deduction(grid, rests_on, hardest, geometry)


def steps_to_end(grid: str, answer: str, geometry: Geometry) -> Iterator[tuple[Board, Step]]:
    """Each easiest step with the board before it. A step of trial takes a digit from the answer."""
    board = Board.from_grid(grid, geometry=geometry)
    while BLANK in board.grid:
        step = _easiest_step(board)
        if step is None:
            told = reveal(board, answer)
            step = Step(TRIAL, ((told.cell, told.digit),), (), (told.cell,), (told.digit,))
        yield board, step
        board = board.copy()
        board.apply(step)


def hints_to_end(
    grid: str, answer: str, geometry: Geometry
) -> Iterator[tuple[Board, Deduction | Reveal]]:
    """The same steps as hints. One that the digits alone do not show rests on the last removal."""
    last_removal: tuple[Deduction, ...] = ()
    for board, step in steps_to_end(grid, answer, geometry):
        if step.technique == TRIAL:
            yield board, Reveal(*step.placements[0])
            continue
        found = Deduction(step, [board.candidates(cell) for cell in range(len(grid))])
        from_digits = Board.from_grid(board.grid, geometry=geometry)
        stands_alone = not last_removal or holds(step, from_digits)
        yield board, found if stands_alone else replace(found, rests_on=last_removal)
        if step.eliminations:
            last_removal = (found,)


class Follower:
    """Follows a player's right digits. What was ruled out for one stays so, as in their notes."""

    def __init__(self, puzzle: str, answer: str, geometry: Geometry) -> None:
        self.board, self.answer = Board.from_grid(puzzle, geometry=geometry), answer

    def place(self, cell: int) -> str:
        """Fills the cell, and names the hardest technique that had to be found for its digit."""
        digit = int(self.answer[cell])
        technique = self._single(cell, digit) or self._work_towards(cell)
        self.board.apply(Step(technique, ((cell, digit),), (), (cell,), (digit,)))
        return technique

    def _single(self, cell: int, digit: int) -> str | None:
        board, masks = self.board, self.board.masks
        if any(board.spots[unit][digit - 1].bit_count() == 1 for unit in masks.units_at[cell]):
            return "hidden_single"
        if len(board.candidates(cell)) == 1:
            return "naked_single"
        cage = board.geometry.cages[masks.cage_at[cell]].cells if cell in masks.cage_at else ()
        is_last_in_cage = [other for other in cage if board.grid[other] == BLANK] == [cell]
        return "cage_combinations" if is_last_in_cage else None

    def _work_towards(self, cell: int) -> str:
        """Takes the easiest steps until the cell is filled, and keeps what they rule out."""
        ahead, used = self.board, ["hidden_single"]
        while True:
            ahead = ahead.settled()
            if ahead.grid[cell] != BLANK:
                return max(used, key=RANKS.__getitem__)
            step = harder_step(ahead.grid, ahead.state, ahead.geometry)
            if step is None:
                return TRIAL
            used.append(step.technique)
            ahead.apply(step)
            self.board.apply(replace(step, placements=()))
