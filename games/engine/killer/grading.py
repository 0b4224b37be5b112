"""Says how hard a killer is, by solving it in rounds: all the steps of one technique at once.

The easier techniques run out at the same position in any order, so the hardest technique is that
of `solving_path`.
"""

from random import Random

from games.engine.cover import CLASSIC_COVER
from games.engine.effort import play_singles
from games.engine.geometry import CLASSIC, Geometry
from games.engine.killer.solving import Sums, cage_sums, leftover_sums
from games.engine.killer.sums import leftovers
from games.engine.levels import TRIAL_COST, Grade, Tier, trial_grade
from games.engine.techniques import Technique, techniques_for
from games.engine.techniques.board import Board

# Each tier has a band of scores that starts here, so that a stored score tells its tier.
TIER_COSTS = {Tier.SINGLES: 0, Tier.SUBSETS: 1000, Tier.PATTERNS: 2000, Tier.CHAINS: 4000}
ROUND_COSTS = {Tier.SINGLES: 10, Tier.SUBSETS: 15, Tier.PATTERNS: 100, Tier.CHAINS: 400}
# A killer's singles turn up in the cage that was just worked on, so they take less searching.
SINGLES_SHARE = 0.15

_IN_BULK = ("hidden_single", "naked_single", "cage_combinations")


def top_score(tier: Tier) -> int:
    return min((start for each, start in TIER_COSTS.items() if each > tier), default=TRIAL_COST) - 1


def ladder(geometry: Geometry, highest: Tier = Tier.CHAINS) -> list[Technique]:
    """The techniques to turn to when singles and cage combinations run out, easiest first."""
    every = techniques_for(geometry)
    return [each for each in every if each.tier <= highest and each.name not in _IN_BULK]


class Progress:
    """A killer solved as far as some techniques go. It must have a solution."""

    def __init__(self, board: Board, techniques: list[Technique]) -> None:
        self.ladder = techniques
        self.cages = Sums(cage_sums(board.geometry))
        # The technique of each round.
        self.used: list[Technique] = []
        # The state before each run of singles.
        self.states: list[int] = []
        self.board = board
        self._settle(board.state)
        while self.board.state and (state := self._round()) is not None:
            self._settle(state)

    def _settle(self, pruned: int) -> None:
        grid = self.board.grid
        while True:
            state, placed, _ = CLASSIC_COVER.settle(pruned)
            if placed:
                self.states.append(pruned)
                grid = CLASSIC_COVER.fill(grid, placed)
            pruned = self.cages.prune(state, grid)
            if pruned == state:
                self.board = Board(grid, state, self.board.geometry)
                return

    def _round(self) -> int | None:
        for technique in self.ladder:
            if (state := self._narrowed(technique)) != self.board.state:
                self.used.append(technique)
                return state
        return None

    def _narrowed(self, technique: Technique) -> int:
        board, state = self.board, self.board.state
        if technique.name == "cage_locked":
            return self.cages.lock(state)
        if technique.name == "rule_of_45":
            found = leftovers(board.grid, board.geometry.cages, technique.tier)
            return Sums(leftover_sums(found)).prune(state, board.grid) if found else state
        # The classic techniques beyond singles are seldom needed, so they take one step a round.
        if step := technique.find(board):
            for cell, digit in step.eliminations:
                state &= CLASSIC_COVER.remove[cell][str(digit)]
        return state

    @property
    def tier(self) -> Tier:
        return max((each.tier for each in self.used), default=Tier.SINGLES)


def solve_by_logic(puzzle: str, geometry: Geometry, highest: Tier = Tier.CHAINS) -> Progress:
    """None of a killer's techniques assumes one solution, so to finish is to prove it."""
    return Progress(Board(puzzle, CLASSIC_COVER.load(puzzle), geometry), ladder(geometry, highest))


def grade_killer(puzzle: str, geometry: Geometry) -> Grade:
    """For a killer that is known to have exactly one solution."""
    return grade_progress(puzzle, solve_by_logic(puzzle, geometry))


def grade_progress(puzzle: str, progress: Progress) -> Grade:
    """Within its tier's band, it scores for the singles, for each cage worked and each round."""
    if stuck := progress.board.state:
        return trial_grade(CLASSIC_COVER.blanks(stuck))
    random = Random(puzzle + progress.board.geometry.layout)
    tier = progress.tier
    cost: float = TIER_COSTS[tier] + progress.cages.cuts
    cost += sum(ROUND_COSTS[each.tier] for each in progress.used)
    for state in progress.states:
        cost += SINGLES_SHARE * play_singles(state, random, CLASSIC).cost
    hardest = max(progress.used, key=progress.ladder.index, default=None)
    return Grade(min(round(cost), top_score(tier)), hardest.name if hardest else _IN_BULK[-1], tier)
