"""Cuts an answer into cages, and cuts it again where a solver gets stuck."""

from collections.abc import Sequence
from random import Random

from games.engine.chance import pick, shuffled
from games.engine.geometry import CLASSIC, Cage, Geometry, killer
from games.engine.grid import CELLS
from games.engine.layouts import is_connected, neighbours

LARGEST = 6
NEIGHBOURS = neighbours(CLASSIC.size)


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
