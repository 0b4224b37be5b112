"""Random choices, full grids and jigsaws' regions, which a seed repeats on every version of Python.

Python promises that only of `Random.random`, so the engine uses nothing else of `Random`.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from games.engine.cover import Cover, cover_of, options, top_field
from games.engine.geometry import CLASSIC, Geometry, Unit, jigsaw
from games.engine.grid import BLANK
from games.engine.layouts import is_connected, neighbours

T = TypeVar("T")

# A search that has gone this far is likely to be lost, and starting again costs less.
MAX_GUESSES = 100

SWAPS = 60
# Some layouts have no answer, or hide it well. A few more swaps give another to try.
FURTHER_SWAPS = 10
# A box has 12. Longer outlines make regions that are hard to see as one.
LONGEST_OUTLINE = 18

_SIZE = CLASSIC.size
_BESIDE = neighbours(_SIZE)
_EDGES = [(cell, near) for cell in CLASSIC.cells for near in _BESIDE[cell]]


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    return sorted(items, key=lambda _: random.random())


def pick(items: Sequence[T], random: Random) -> T:
    return items[int(random.random() * len(items))]


def random_answer(random: Random, geometry: Geometry) -> str:
    """A full grid that ignores any cages. The geometry must be known to have one."""
    while True:
        if answer := try_answer(random, geometry):
            return answer


def try_answer(random: Random, geometry: Geometry) -> str | None:
    """A full grid, or None if a short search finds none.

    Regions that cannot clash are shuffled, and the rest is guessed.
    """
    cover = cover_of(geometry)
    is_classic = cover.geometry is CLASSIC
    free = CLASSIC.region_units[::4] if is_classic else (geometry.region_units[geometry.size // 2],)
    start = _shuffle_into(free, geometry, random)
    # Classic dead ends are rare, so starting again costs less than being able to go back.
    placed = _guess(cover.load(start), cover, random, goes_back=not is_classic)
    return None if placed is None else cover.fill(start, placed)


def _shuffle_into(regions: Iterable[Unit], geometry: Geometry, random: Random) -> str:
    digits = [BLANK for _ in geometry.cells]
    for region in regions:
        for cell, digit in zip(region, shuffled(geometry.digits, random), strict=True):
            digits[cell] = digit
    return "".join(digits)


def _guess(state: int, cover: Cover, random: Random, goes_back: bool) -> int | None:
    stack = [(state, 0)]
    for _ in range(MAX_GUESSES):
        if not stack:
            break
        state, placed, unmet = cover.settle(*stack.pop())
        if unmet:
            continue
        if not state:
            return placed
        position = pick(options(state, top_field(cover.narrowest(state))), random)
        if goes_back:
            cell, digit = cover.candidate_at[position]
            stack.append((state & cover.remove[cell][digit], placed))
        stack.append((state & cover.place_at[position], placed | 1 << position - 1))
    return None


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
