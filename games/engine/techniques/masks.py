"""Small sets as the bits of an integer.

In a set of cells, bit n is cell n. In a set of digits, bit n is digit n + 1.
Units are indices into `Geometry.units`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from operator import itemgetter
from typing import Any, TypeVar

from games.engine.geometry import CLASSIC, Geometry

Answer = TypeVar("Answer")


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def members(mask: int) -> tuple[int, ...]:
    """The numbers of the bits that are set, rising."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(found)


DIGITS_IN = tuple(tuple(bit + 1 for bit in members(mask)) for mask in range(512))


class Crossings:
    """Where regions overlap the other units. Only there can two units share two cells."""

    def __init__(self, in_unit: tuple[int, ...], regions: range) -> None:
        # For each unit, the sets of cells that it shares with the units that cross it.
        self.segments: list[list[int]] = [[] for _cells in in_unit]
        # For two or more cells that share a region and a line, the line and the region.
        self.line_of: dict[int, int] = {}
        self.region_of: dict[int, int] = {}
        for region in regions:
            for line, cells in enumerate(in_unit):
                if line not in regions and (shared := cells & in_unit[region]):
                    self.segments[region].append(shared)
                    self.segments[line].append(shared)
                    for part in _parts_of(shared):
                        self.line_of[part], self.region_of[part] = line, region


def _parts_of(cells: int) -> Iterator[int]:
    """Every set of two or more of the cells."""
    part = cells
    while part:
        if part & part - 1:
            yield part
        part = part - 1 & cells


class Masks:
    """One geometry's tables. Whatever is cached about a geometry is kept here, and goes with it."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry, self.size, self.units = geometry, geometry.size, geometry.units
        size = geometry.size
        self.digits = range(1, size + 1)
        self.rows, self.columns = range(size), range(size, 2 * size)
        self.lines, self.regions = range(2 * size), range(2 * size, 3 * size)
        self.diagonals = range(3 * size, len(self.units))
        # The order in which people search.
        self.regions_first = (*self.regions, *self.lines, *self.diagonals)
        self.in_unit = tuple(map(mask_of, self.units))
        # For each unit, what takes its cells' entries out of a list that has one for every cell.
        self.pick = [itemgetter(*unit) for unit in self.units]
        self.in_cage = tuple(mask_of(cage.cells) for cage in geometry.cages)
        self.cage_at = {cell: at for at, cage in enumerate(geometry.cages) for cell in cage.cells}
        self._remembered: dict[object, Callable[[int], Any]] = {}

    @cached_property
    def units_at(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's row, column and region, then the diagonals that it lies on."""
        found: list[list[int]] = [[] for _cell in self.geometry.cells]
        for at, unit in enumerate(self.units):
            for cell in unit:
                found[cell].append(at)
        return tuple(map(tuple, found))

    @cached_property
    def seen_by(self) -> tuple[int, ...]:
        """Each cell's peers, in its units and in its cage."""
        seen = [0 for _cell in self.geometry.cells]
        groups = (*self.units, *(cage.cells for cage in self.geometry.cages))
        for group, mask in zip(groups, self.in_unit + self.in_cage, strict=True):
            for cell in group:
                seen[cell] |= mask ^ 1 << cell
        return tuple(seen)

    @cached_property
    def crossings(self) -> Crossings:
        if self.in_cage and self.in_unit == _CLASSIC.in_unit:
            return _CLASSIC.crossings
        return Crossings(self.in_unit, self.regions)

    def seen_by_all(self, cells: Iterable[int]) -> int:
        seen, seen_by = -1, self.seen_by
        for cell in cells:
            seen &= seen_by[cell]
        return seen

    def shared_units(self, first: int, second: int) -> list[int]:
        return [unit for unit in self.units_at[first] if unit in self.units_at[second]]

    def remembering(self, function: Callable[..., Answer]) -> Callable[[int], Answer]:
        """`function(mask, geometry)` for this geometry, with a cache that no other one shares."""
        if function not in self._remembered:
            self._remembered[function] = cache(partial(function, geometry=self.geometry))
        return self._remembered[function]


_CLASSIC = Masks(CLASSIC)


def masks_of(geometry: Geometry) -> Masks:
    return _CLASSIC if geometry is CLASSIC else _masks_of_variant(geometry)


# Each jigsaw and killer has tables of its own, so the cache is bounded.
_masks_of_variant = lru_cache(maxsize=32)(Masks)


# A step changes few units, so most questions were already asked on the step before.
@lru_cache(maxsize=2048)
def locked_sets(masks: tuple[int, ...], size: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each choice of `size` masks with just `size` bits between them, of which another has one.

    Gives their indices and their union. Subsets and fish are all this one pattern.
    """
    fitting = [(1 << at, mask) for at, mask in enumerate(masks) if 1 < mask.bit_count() <= size]
    if len(fitting) < size:
        return ()
    choices = [(0, 0)]
    for bit, mask in fitting:
        choices += [
            (chosen | bit, union | mask)
            for chosen, union in choices
            if (union | mask).bit_count() <= size
        ]
    return tuple(
        (members(chosen), union)
        for chosen, union in choices
        if chosen.bit_count() == size and sum(1 for mask in masks if mask & union) > size
    )
