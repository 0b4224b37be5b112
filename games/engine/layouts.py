"""Checks the regions and cages that someone brings, before any search trusts them."""

from collections.abc import Collection
from functools import cache
from itertools import combinations

from games.engine.errors import BadPuzzle
from games.engine.geometry import Cage, Geometry
from games.engine.grid import BLANK, place_of


def check_geometry(geometry: Geometry) -> None:
    """Raise BadPuzzle for the first fault that shows without a search."""
    if geometry.variant == "jigsaw":
        _check_regions(geometry)
    elif geometry.variant == "killer":
        _check_cages(geometry)


def check_cage_givens(grid: str, geometry: Geometry) -> None:
    """Raise BadPuzzle for a cage whose own digits keep it from its sum."""
    for cage in geometry.cages:
        given = [int(grid[cell]) for cell in cage.cells if grid[cell] != BLANK]
        others = [digit for digit in range(1, geometry.size + 1) if digit not in given]
        sums = map(sum, combinations(others, len(cage.cells) - len(given)))
        if cage.sum - sum(given) not in sums:
            raise BadPuzzle("cage_givens", sum=cage.sum, **place_of(cage.cells[0], geometry))


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that share an edge with it."""
    return tuple(
        tuple(
            near_row * size + near_column
            for near_row, near_column in (
                (row - 1, column),
                (row, column - 1),
                (row, column + 1),
                (row + 1, column),
            )
            if 0 <= near_row < size and 0 <= near_column < size
        )
        for row in range(size)
        for column in range(size)
    )


def is_connected(cells: Collection[int], size: int) -> bool:
    beside = neighbours(size)
    unreached = set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        for near in beside[cell]:
            if near in unreached:
                unreached.remove(near)
                reached.append(near)
    return not unreached


def _check_regions(geometry: Geometry) -> None:
    size, labels = geometry.size, geometry.regions
    if len(labels) != size * size:
        raise BadPuzzle("region_cells", count=len(labels), cells=size * size)
    if set(labels) != set(geometry.digits):
        raise BadPuzzle("region_count", count=len(set(labels)), size=size)
    for region in geometry.region_units:
        if len(region) != size:
            where = place_of(region[0], geometry)
            raise BadPuzzle("region_size", count=len(region), size=size, **where)
    for region in geometry.region_units:
        if not is_connected(region, size):
            raise BadPuzzle("region_split", **place_of(region[0], geometry))


def _check_cages(geometry: Geometry) -> None:
    free = set(geometry.cells)
    for number, cage in enumerate(geometry.cages, start=1):
        if not cage.cells or any(cell not in geometry.cells for cell in cage.cells):
            raise BadPuzzle("cage_cell", number=number)
        for cell in cage.cells:
            if cell not in free:
                raise BadPuzzle("cage_overlap", **place_of(cell, geometry))
            free.remove(cell)
    for cage in geometry.cages:
        _check_cage(cage, geometry)
    if free:
        raise BadPuzzle("cage_gap", **place_of(min(free), geometry))
    total = sum(cage.sum for cage in geometry.cages)
    expected = geometry.size * sum(range(geometry.size + 1))
    if total != expected:
        raise BadPuzzle("cage_total", total=total, expected=expected)


def _check_cage(cage: Cage, geometry: Geometry) -> None:
    size, count = geometry.size, len(cage.cells)
    where = place_of(cage.cells[0], geometry)
    if count > size:
        raise BadPuzzle("cage_size", count=count, size=size, **where)
    if not is_connected(cage.cells, size):
        raise BadPuzzle("cage_split", **where)
    # Different digits can make every sum between these two.
    least, most = sum(range(1, count + 1)), sum(range(size, size - count, -1))
    if not least <= cage.sum <= most:
        raise BadPuzzle("cage_sum", sum=cage.sum, least=least, most=most, **where)
