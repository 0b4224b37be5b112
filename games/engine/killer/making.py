"""One try at a killer: cut an answer into cages, and help the techniques wherever they stick."""

from collections.abc import Sequence
from random import Random

from games.engine.blanking import groups_of
from games.engine.chance import pick, random_answer, shuffled
from games.engine.cover import CLASSIC_COVER
from games.engine.geometry import CLASSIC, Cage, Geometry, killer
from games.engine.grid import BLANK, CELLS
from games.engine.killer.grading import Progress, ladder, top_score
from games.engine.layouts import is_connected, neighbours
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

LARGEST = 6
NEIGHBOURS = neighbours(CLASSIC.size)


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


class Cutting:
    """Connected cages of two cells or more, with no digit twice, that cover an answer."""

    def __init__(self, answer: str, random: Random) -> None:
        self.answer = answer
        self.random = random
        self.cages: list[list[int]] = []

    def geometry(self) -> Geometry:
        return killer(
            Cage(sum(int(self.answer[cell]) for cell in cells), tuple(cells))
            for cells in self.cages
        )

    def grow(self, sizes: Sequence[int]) -> bool:
        """Cages of sizes drawn from `sizes`. False if a lone cell can join no neighbour."""
        random = self.random
        # The most enclosed cell goes first, which leaves few cells alone. Chance breaks ties.
        room = {cell: len(NEIGHBOURS[cell]) + random.random() for cell in CELLS}
        alone = []
        while room:
            size = pick(sizes, random)
            cells: list[int] = []
            choices = list(room)
            while choices and len(cells) < size:
                cell = min(choices, key=room.__getitem__)
                cells.append(cell)
                del room[cell]
                for other in NEIGHBOURS[cell]:
                    if other in room:
                        room[other] -= 1
                around = (other for each in cells for other in NEIGHBOURS[each] if other in room)
                choices = [other for other in around if self._takes(cells, other)]
            if len(cells) > 1:
                self.cages.append(cells)
            else:
                alone += cells
        return all(self._rehouse(cell, None) for cell in alone)

    def recut(self, options: Sequence[int]) -> bool:
        """Change the least solved cage that can be changed. `options` are the candidates left."""

        def doubt(cells: list[int]) -> float:
            return sum(options[cell].bit_count() for cell in cells) * (1 + self.random.random())

        for cells in sorted(self.cages, key=doubt, reverse=True):
            unsolved = shuffled((cell for cell in cells if options[cell]), self.random)
            if any(self._split(cells, cell) for cell in unsolved):
                return True
            if any(self._move(cells, cell) for cell in unsolved):
                return True
        return False

    def merge(self) -> bool:
        """Join two small cages that touch, which makes the puzzle harder."""
        small = sorted(shuffled(self.cages, self.random), key=len)
        for at, cells in enumerate(small):
            around = {other for cell in cells for other in NEIGHBOURS[cell]}
            for others in small[:at]:
                digits = {self.answer[cell] for cell in cells + others}
                if len(digits) == len(cells + others) < LARGEST and around.intersection(others):
                    self.cages.remove(others)
                    cells.extend(others)
                    return True
        return False

    def _split(self, cells: list[int], cell: int) -> bool:
        for partner in NEIGHBOURS[cell]:
            rest = [other for other in cells if other not in (cell, partner)]
            if partner in cells and _is_a_cage(rest):
                cells[:] = rest
                self.cages.append([cell, partner])
                return True
        return False

    def _move(self, cells: list[int], cell: int) -> bool:
        rest = [other for other in cells if other != cell]
        if _is_a_cage(rest) and self._rehouse(cell, cells):
            cells[:] = rest
            return True
        return False

    def _rehouse(self, cell: int, old: list[int] | None) -> bool:
        """Add the cell to the smallest cage next door that can take it."""
        homes = [
            cells
            for cells in self.cages
            if cells is not old
            and any(other in cells for other in NEIGHBOURS[cell])
            and self._takes(cells, cell)
        ]
        if homes:
            min(homes, key=len).append(cell)
        return bool(homes)

    def _takes(self, cells: list[int], cell: int) -> bool:
        answer = self.answer
        return len(cells) < LARGEST and answer[cell] not in [answer[other] for other in cells]


def _is_a_cage(cells: list[int]) -> bool:
    return len(cells) > 1 and is_connected(cells, CLASSIC.size)
