"""One try at a killer: cut an answer into cages, and help the techniques wherever they stick."""

from random import Random

from games.engine.blanking import groups_of
from games.engine.chance import random_answer, shuffled
from games.engine.cover import CLASSIC_COVER
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK, CELLS
from games.engine.killer.cutting import Cutting
from games.engine.killer.grading import Progress, ladder, top_score
from games.engine.levels import LevelRules, Tier
from games.engine.techniques.board import Board

# The sizes that cages are first drawn from. Larger cages have more combinations.
EASY_SIZES = (2, 2, 3)
SIZES = (2, 2, 3, 3, 3, 4)
# The others seldom help, so a new cut costs less than looking for them.
USUAL = ("rule_of_45", "cage_locked", "pointing", "claiming", "naked_pair", "hidden_pair")
ROUNDS = 10
MERGES = 2
MAX_CUTS = 20


def draft(wanted: LevelRules, random: Random) -> tuple[str, str, Geometry] | None:
    """A puzzle that the level's techniques solve, its answer and its cages. None if it failed.

    It has the level's number of blanks, or no givens if that is None.
    """
    answer = random_answer(random, CLASSIC)
    cutting = Cutting(answer, random)
    if not cutting.grow(EASY_SIZES if wanted.tier == Tier.SINGLES else SIZES):
        return None
    givens = _Givens(answer, wanted, random)
    techniques = [each for each in ladder(cutting.geometry(), wanted.tier) if each.name in USUAL]
    for _ in range(ROUNDS):
        start = Board(givens.puzzle, CLASSIC_COVER.load(givens.puzzle), cutting.geometry())
        progress = Progress(start, techniques)
        # A new cut may undo the steps before it, so only a solve without one is a proof.
        proved = True
        for _ in range(MAX_CUTS + givens.spare):
            board = progress.board
            if not board.state:
                break
            if not (helped := givens.help(board)):
                if not cutting.recut(board.options):
                    return None
                proved = False
                helped = Board(board.grid, board.state, cutting.geometry())
            progress = Progress(helped, techniques)
        if progress.board.state:
            return None
        if proved:
            if givens.count or top_score(progress.tier) >= wanted.min_score:
                geometry = progress.board.geometry
                return (givens.puzzle, answer, geometry) if givens.fill_up() else None
            # It is too easy, and mending that costs less than a new start.
            if not all(cutting.merge() for _ in range(MERGES)):
                return None
    return None


class _Givens:
    """The digits that the rules allow a puzzle, which are spent where they help most."""

    def __init__(self, answer: str, wanted: LevelRules, random: Random) -> None:
        self.answer = answer
        self.puzzle = BLANK * len(CELLS)
        self.count = self.spare = len(CELLS) - (wanted.blanks or len(CELLS))
        self.groups = shuffled(groups_of(wanted.symmetry, CLASSIC.size), random)

    def help(self, board: Board) -> Board | None:
        """The board with digits given where it has most candidates, if there are any to spare."""
        fitting = [group for group in self.groups if len(group) <= self.spare]
        if not fitting:
            return None
        self._give(max(fitting, key=lambda group: len(board.candidates(group[0]))))
        grid = "".join(map(max, board.grid, self.puzzle))
        return Board(grid, board.state & CLASSIC_COVER.load(self.puzzle), board.geometry)

    def fill_up(self) -> bool:
        """Give what is still to spare. False if the symmetry does not allow that number."""
        # A symmetry gives most cells in pairs, so an odd number needs one that is its own image.
        for group in sorted(self.groups, key=len, reverse=True):
            if len(group) <= self.spare:
                self._give(group)
        return not self.spare

    def _give(self, group: tuple[int, ...]) -> None:
        self.groups.remove(group)
        self.spare -= len(group)
        for cell in group:
            self.puzzle = self.puzzle[:cell] + self.answer[cell] + self.puzzle[cell + 1 :]
