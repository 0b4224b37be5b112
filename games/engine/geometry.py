"""A game's shape: its size, its units, and its cages if it has any.

region  a box, or in a jigsaw an irregular piece; one of a grid's three kinds of unit
cage    cells that add up to a sum and hold no digit twice; it is not a unit, as it may lack a digit
layout  what a variant leaves to each game, as text: a jigsaw's regions, or a killer's cages
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

VARIANTS = ("classic", "4x4", "6x6", "diagonal", "jigsaw", "killer")

Unit = tuple[int, ...]


class Cage(NamedTuple):
    sum: int
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Geometry:
    """Cells are numbered from 0, row by row. `regions` gives each cell's region, from 1."""

    variant: str
    size: int
    regions: str
    cages: tuple[Cage, ...] = ()

    def __reduce__(self) -> tuple[type["Geometry"], tuple[str, int, str, tuple[Cage, ...]]]:
        """Only the fields go to another process, and none of the tables made from them."""
        return Geometry, (self.variant, self.size, self.regions, self.cages)

    @cached_property
    def cells(self) -> range:
        return range(self.size**2)

    @cached_property
    def digits(self) -> str:
        return "123456789"[: self.size]

    @cached_property
    def rows(self) -> tuple[Unit, ...]:
        size = self.size
        return tuple(tuple(self.cells[row * size : (row + 1) * size]) for row in range(size))

    @cached_property
    def columns(self) -> tuple[Unit, ...]:
        return tuple(zip(*self.rows, strict=True))

    @cached_property
    def region_units(self) -> tuple[Unit, ...]:
        return tuple(
            tuple(cell for cell in self.cells if self.regions[cell] == number)
            for number in self.digits
        )

    @cached_property
    def diagonals(self) -> tuple[Unit, ...]:
        """From the top left, then from the top right."""
        if self.variant != "diagonal":
            return ()
        falling = tuple(row[at] for at, row in enumerate(self.rows))
        rising = tuple(row[-1 - at] for at, row in enumerate(self.rows))
        return falling, rising

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """A step names a unit by its index here."""
        return self.rows + self.columns + self.region_units + self.diagonals

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, those that may not hold its digit: in its units, and in its cage."""
        seen: list[set[int]] = [set() for _cell in self.cells]
        for group in (*self.units, *(cage.cells for cage in self.cages)):
            for cell in group:
                seen[cell].update(group)
        return tuple(tuple(sorted(others - {cell})) for cell, others in enumerate(seen))

    @property
    def layout(self) -> str:
        """The same shape always gives the same text, which `geometry_of` reads back."""
        if self.variant == "jigsaw":
            return self.regions
        return " ".join(f"{cage.sum}={'+'.join(map(str, cage.cells))}" for cage in self.cages)


def _boxes(height: int, width: int) -> str:
    size = height * width
    return "".join(
        str(row // height * height + column // width + 1)
        for row in range(size)
        for column in range(size)
    )


CLASSIC = Geometry("classic", 9, _boxes(3, 3))
# The variants whose games all have one shape.
FIXED = {
    geometry.variant: geometry
    for geometry in (
        CLASSIC,
        Geometry("4x4", 4, _boxes(2, 2)),
        Geometry("6x6", 6, _boxes(2, 3)),
        Geometry("diagonal", 9, CLASSIC.regions),
    )
}


def jigsaw(regions: Iterable[object]) -> Geometry:
    """From any label for each cell's region. Regions are numbered by their first cells."""
    numbers: dict[object, int] = {}
    # One character a cell, even where a faulty layout has more than nine regions.
    numbered = "".join(chr(ord("1") + numbers.setdefault(label, len(numbers))) for label in regions)
    return Geometry("jigsaw", CLASSIC.size, numbered)


def killer(cages: Iterable[Cage]) -> Geometry:
    """The cages are put in the order of their first cells."""
    ordered = [Cage(cage.sum, tuple(sorted(cage.cells))) for cage in cages]
    ordered.sort(key=lambda cage: cage.cells)
    return Geometry("killer", CLASSIC.size, CLASSIC.regions, tuple(ordered))


# Each jigsaw and killer has a geometry of its own, so the cache is bounded.
@lru_cache(maxsize=64)
def geometry_of(variant: str, layout: str = "") -> Geometry:
    """For a layout that the site wrote itself. It is not checked."""
    if variant == "jigsaw":
        return jigsaw(layout)
    if variant == "killer":
        sums_and_cells = (cage.split("=") for cage in layout.split())
        return killer(
            Cage(int(total), tuple(map(int, cells.split("+")))) for total, cells in sums_and_cells
        )
    return FIXED[variant]
