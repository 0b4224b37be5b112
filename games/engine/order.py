"""Says how well the order of a solve's digits follows what logic had on offer.

A cell is on offer if it is a single or, where there is none, if it is among the first singles that
the easiest steps lead to. A right digit in any other cell is a leap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine import cover
from games.engine.levels import Tier
from games.engine.techniques import TECHNIQUES, next_step
from games.engine.techniques.board import Board

# A game that needs guessing would otherwise pay for a fruitless search at every digit.
MOST_FRUITLESS_SEARCHES = 3
# A score needs this many digits that chance alone would not have put on offer.
FEWEST_TELLING_DIGITS = 8

_BEYOND_SINGLES = [each for each in TECHNIQUES.values() if each.tier > Tier.SINGLES]


@dataclass(frozen=True)
class Order:
    """The score is 1 if every digit was on offer, and near 0 for an order drawn by lot."""

    score: float | None
    # The same, but a digit also passes if filling the cells on offer would make it a single.
    lenient_score: float | None
    # The cells, in the order that they were filled.
    leaps: list[int]


def judge_order(puzzle: str, answer: str, turns: Iterable[Sequence[int]]) -> Order:
    """Each turn holds the blanks that one move got right, and no blank comes twice.

    The cells of one turn are all judged by the position before it.
    """
    offers, strict, lenient = _Offers(puzzle, answer), _Misses(), _Misses()
    for cells in turns:
        # Where logic offers nothing, everyone has to guess.
        if offered := offers.cells():
            blanks = cover.blanks(offers.board.state)
            strict.count(cells, offered, blanks)
            lenient.count(cells, offered | single_cells(offers.state_with(offered)), blanks)
        offers.fill(cells)
    return Order(strict.score, lenient.score, strict.cells)


class _Misses:
    """The digits that were not on offer, and how many would not have been if drawn by lot."""

    def __init__(self) -> None:
        self.cells: list[int] = []
        self.by_chance = 0.0

    def count(self, cells: Sequence[int], offered: set[int], blanks: int) -> None:
        self.cells += [cell for cell in cells if cell not in offered]
        self.by_chance += len(cells) * (1 - len(offered) / blanks)

    @property
    def score(self) -> float | None:
        is_telling = self.by_chance >= FEWEST_TELLING_DIGITS
        return 1 - len(self.cells) / self.by_chance if is_telling else None


def single_cells(state: int) -> set[int]:
    """The cells of all the naked and hidden singles in a state that has a solution."""
    guards = state & cover.GUARDS
    bits = state ^ guards
    singles = guards ^ (((bits & (bits + cover.CANDIDATES)) + cover.CANDIDATES) & cover.GUARDS)
    forced = bits & (singles - (singles >> 9))
    cells = set()
    while forced:
        position = forced.bit_length()
        cells.add(cover.CANDIDATE_AT[position][0])
        forced &= cover.PLACE_AT[position]
    return cells


class _Offers:
    """Follows a solve. What a step has ruled out stays ruled out, as in a player's notes."""

    def __init__(self, puzzle: str, answer: str) -> None:
        self.board, self.answer = Board.from_grid(puzzle), answer
        self.searches_left = MOST_FRUITLESS_SEARCHES

    def cells(self) -> set[int]:
        while not (cells := single_cells(self.board.state)) and self.searches_left:
            step = next_step(self.board, _BEYOND_SINGLES)
            if step is None:
                self.searches_left -= 1
                break
            if step.placements:
                return {cell for cell, _digit in step.placements}
            self.board.apply(step)
        return cells

    def state_with(self, cells: Iterable[int]) -> int:
        state = self.board.state
        for cell in cells:
            state &= cover.PLACE[cell][self.answer[cell]]
        return state

    def fill(self, cells: Sequence[int]) -> None:
        grid = self.board.grid
        for cell in cells:
            grid = f"{grid[:cell]}{self.answer[cell]}{grid[cell + 1 :]}"
        self.board = Board(grid, self.state_with(cells))
