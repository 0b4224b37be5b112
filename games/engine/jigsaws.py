"""Makes the irregular regions of a jigsaw, with a full grid that fits them."""

from random import Random

from games.engine.chance import pick, try_answer
from games.engine.geometry import CLASSIC, Geometry, jigsaw
from games.engine.layouts import is_connected, neighbours

SWAPS = 60
# Some layouts have no answer, or hide it well. A few more swaps give another to try.
FURTHER_SWAPS = 10
# A box has 12. Longer outlines make regions that are hard to see as one.
LONGEST_OUTLINE = 18

_SIZE = CLASSIC.size
_BESIDE = neighbours(_SIZE)
_EDGES = [(cell, near) for cell in CLASSIC.cells for near in _BESIDE[cell]]


def random_jigsaw(random: Random) -> tuple[Geometry, str]:
    """Regions of which none is a square, and an answer for them."""
    layout = _Layout()
    swaps = SWAPS
    while True:
        while swaps > 0 or layout.has_square():
            swaps -= layout.try_swap(random)
        geometry = jigsaw(layout.region_of)
        if answer := try_answer(random, geometry):
            return geometry, answer
        swaps = FURTHER_SWAPS


class _Layout:
    """Starts as the boxes. Neighbouring regions trade cells, so each keeps its nine."""

    def __init__(self) -> None:
        self.region_of = [int(label) - 1 for label in CLASSIC.regions]
        self.regions = [set(box) for box in CLASSIC.region_units]
        self.outlines = [4 * 3 for _box in self.regions]

    def has_square(self) -> bool:
        """Only a square has an outline as short as a box's."""
        return 4 * 3 in self.outlines

    def try_swap(self, random: Random) -> bool:
        """Trade two cells across a random border, if both regions stay whole and compact."""
        region_of = self.region_of
        given, near = pick(_EDGES, random)
        while region_of[given] == region_of[near]:
            given, near = pick(_EDGES, random)
        giver, taker = region_of[given], region_of[near]
        rest = self.regions[giver] - {given}
        offers = [
            cell for cell in sorted(self.regions[taker]) if not rest.isdisjoint(_BESIDE[cell])
        ]
        if not offers:
            return False
        taken = pick(offers, random)
        outlines = self._outline(giver, given, taken), self._outline(taker, taken, given)
        if max(outlines) > LONGEST_OUTLINE:
            return False
        regions = rest | {taken}, self.regions[taker] - {taken} | {given}
        if not (is_connected(regions[0], _SIZE) and is_connected(regions[1], _SIZE)):
            return False
        self.regions[giver], self.regions[taker] = regions
        self.outlines[giver], self.outlines[taker] = outlines
        region_of[given], region_of[taken] = taker, giver
        return True

    def _outline(self, region: int, lost: int, gained: int) -> int:
        """The length of the region's outline after a trade. A shared edge takes two from it."""
        cells = self.regions[region]
        parted = len(cells.intersection(_BESIDE[lost]))
        joined = len(cells.intersection(_BESIDE[gained])) - (lost in _BESIDE[gained])
        return self.outlines[region] + 2 * (parted - joined)
