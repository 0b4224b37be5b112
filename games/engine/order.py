"""Says how well the order of a solve's digits follows what logic had on offer.

A cell is on offer if it is a single or, where there is none, if it is among the first singles that
the easiest steps lead to. A right digit in any other cell is a leap.

In a killer the sums count towards a single: first the cages' combinations, the digits locked in
them and the rule of 45 in one unit rule out all that they can.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.cover import CLASSIC_COVER, Cover
from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.killer.solving import Sums, cage_sums, leftover_sums
from games.engine.killer.sums import REACH, leftovers
from games.engine.levels import Tier
from games.engine.techniques import beyond_singles, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.cages import cage_locked_steps
from games.engine.techniques.step import Step

# A game that needs guessing would otherwise pay for a fruitless search at every digit.
MAX_FRUITLESS_SEARCHES = 3
# A score needs this many digits that chance alone would not have put on offer.
FEWEST_TELLING_DIGITS = 8


@dataclass(frozen=True)
class Order:
    """The score is 1 if every digit was on offer, and near 0 for an order drawn by lot."""

    score: float | None
    # The same, but a digit also passes if filling the cells on offer would make it a single.
    lenient_score: float | None
    # The cells, in the order that they were filled.
    leaps: list[int]


def judge_order(
    puzzle: str, answer: str, turns: Iterable[Sequence[int]], geometry: Geometry
) -> Order:
    """Each turn holds the blanks that one move got right, and no blank comes twice.

    The cells of one turn are all judged by the position before it.
    """
    offers, strict, lenient = _Offers(puzzle, answer, geometry), _Misses(), _Misses()
    for cells in turns:
        # Where logic offers nothing, everyone has to guess.
        if offered := offers.cells():
            blanks = offers.board.grid.count(BLANK)
            strict.count(cells, offered, blanks)
            lenient.count(cells, offered | offers.cells_after(offered), blanks)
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


def single_cells(state: int, cover: Cover = CLASSIC_COVER) -> set[int]:
    """The cells of all the naked and hidden singles in a state that has a solution."""
    guards = state & cover.guards
    bits = state ^ guards
    singles = guards ^ (((bits & (bits + cover.candidates)) + cover.candidates) & cover.guards)
    forced = bits & (singles - (singles >> 9))
    cells = set()
    while forced:
        position = forced.bit_length()
        cells.add(cover.candidate_at[position][0])
        forced &= cover.place_at[position]
    return cells


def _on_offer(board: Board, reach: Tier) -> set[int]:
    """The cells of the singles. `reach` is the hardest tier of the rule of 45 that counts."""
    from_cages = _use_sums(board, reach) if board.geometry.cages else set()
    return from_cages | single_cells(board.state, board.cover)


def _use_sums(board: Board, reach: Tier) -> set[int]:
    """Takes what the sums rule out off the board, and gives the cells that a cage's digit needs.

    No digit is placed meanwhile, or one single would lead to the next and all would be on offer.
    """
    geometry, grid = board.geometry, board.grid
    tiers = [tier for tier in REACH if tier <= reach]
    found = (each for tier in tiers for each in leftovers(grid, geometry.cages, tier))
    sums = Sums(cage_sums(geometry) + leftover_sums(found))
    while True:
        state = board.state
        while (pruned := sums.prune(state, grid)) != state:
            state = pruned
        board.move_to(grid, state)
        steps = list(cage_locked_steps(board))
        if not any(step.eliminations for step in steps):
            return {cell for step in steps for cell, _digit in step.placements}
        gone = tuple(candidate for step in steps for candidate in step.eliminations)
        board.apply(Step("", (), gone, (), ()))


class _Offers:
    """Follows a solve. What a step has ruled out stays ruled out, as in a player's notes."""

    def __init__(self, puzzle: str, answer: str, geometry: Geometry) -> None:
        self.board, self.answer = Board.from_grid(puzzle, geometry=geometry), answer
        self.searches_left = MAX_FRUITLESS_SEARCHES

    def cells(self) -> set[int]:
        while not (cells := _on_offer(self.board, Tier.SUBSETS)) and self.searches_left:
            step = next_step(self.board, beyond_singles(self.board.geometry))
            if step is None:
                self.searches_left -= 1
                break
            if step.placements:
                return {cell for cell, _digit in step.placements}
            self.board.apply(step)
        return cells

    def cells_after(self, cells: Iterable[int]) -> set[int]:
        """Those on offer once these are filled. In a killer, any rule of 45 counts here."""
        board = self.board.copy()
        board.apply(self._placing(cells))
        return _on_offer(board, Tier.PATTERNS)

    def fill(self, cells: Sequence[int]) -> None:
        self.board.apply(self._placing(cells))

    def _placing(self, cells: Iterable[int]) -> Step:
        return Step("", tuple([(cell, int(self.answer[cell])) for cell in cells]), (), (), ())
