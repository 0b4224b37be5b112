"""Says how hard a killer is. Singles and cage combinations are made in bulk.

They run out at the same position in any order, so the other steps are those of `solving_path`.
"""

from random import Random

from games.engine import cover
from games.engine.effort import play_singles
from games.engine.geometry import Geometry
from games.engine.killer.pruning import Pruner
from games.engine.levels import Grade, Tier
from games.engine.techniques import Technique, techniques_for
from games.engine.techniques.board import Board

COMBINATION_COST = 2
STEP_COSTS = {Tier.SINGLES: 10, Tier.SUBSETS: 25, Tier.PATTERNS: 100, Tier.CHAINS: 400}
# Having to know a tier's techniques at all costs more than any one of its steps.
TIER_COSTS = {Tier.SINGLES: 0, Tier.SUBSETS: 200, Tier.PATTERNS: 600, Tier.CHAINS: 1000}
TRIAL_COST = 10_000
TRIAL_COST_PER_BLANK = 200

_IN_BULK = ("hidden_single", "naked_single", "cage_combinations")


class Progress:
    """A killer solved as far as the techniques up to a tier go. It must have a solution."""

    def __init__(self, board: Board, highest: Tier) -> None:
        geometry = board.geometry
        self.ladder = [
            each
            for each in techniques_for(geometry)
            if each.tier <= highest and each.name not in _IN_BULK
        ]
        self.pruner = Pruner((cage.cells, cage.sum, True) for cage in geometry.cages)
        self.used: list[Technique] = []
        # The state before each run of singles.
        self.states: list[int] = []
        self.board = board
        while self._settle() and self._step():
            pass

    def _settle(self) -> bool:
        grid, pruned = self.board.grid, self.board.state
        while True:
            state, placed, _ = cover.settle(pruned)
            if placed:
                self.states.append(pruned)
                grid = cover.fill(grid, placed)
            pruned = self.pruner.prune(state, grid)
            if pruned == state:
                self.board = Board(grid, state, self.board.geometry)
                return bool(state)

    def _step(self) -> bool:
        for technique in self.ladder:
            if step := technique.find(self.board):
                self.used.append(technique)
                self.board.apply(step)
                return True
        return False

    @property
    def tier(self) -> Tier:
        return max((each.tier for each in self.used), default=Tier.SINGLES)


def grade_killer(puzzle: str, geometry: Geometry) -> Grade:
    """For a killer that is known to have exactly one solution."""
    return grade_progress(puzzle, solve_by_logic(puzzle, geometry))


def grade_progress(puzzle: str, progress: Progress) -> Grade:
    """The cost of finding the singles, plus a price for each cage that is worked and each step."""
    board = progress.board
    if board.state:
        return Grade(TRIAL_COST + TRIAL_COST_PER_BLANK * cover.blanks(board.state), "trial", None)
    random = Random(puzzle + board.geometry.layout)
    cost: float = TIER_COSTS[progress.tier] + COMBINATION_COST * progress.pruner.cuts
    cost += sum(STEP_COSTS[each.tier] for each in progress.used)
    for state in progress.states:
        cost += play_singles(state, random).cost
    hardest = max(progress.used, key=progress.ladder.index, default=None)
    return Grade(round(cost), hardest.name if hardest else "cage_combinations", progress.tier)


def solve_by_logic(puzzle: str, geometry: Geometry, highest: Tier = Tier.CHAINS) -> Progress:
    """None of a killer's techniques assumes one solution, so to finish is to prove it."""
    return Progress(Board(puzzle, cover.load(puzzle), geometry), highest)
