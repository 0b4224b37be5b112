"""Small sets as the bits of an integer.

In a set of cells, bit n is cell n. In a set of digits, bit n is digit n + 1.
Units are indices into `grid.UNITS`.
"""

from collections.abc import Iterable
from functools import lru_cache

from games.engine.grid import CELLS, PEERS, UNITS

ROW_UNITS, COLUMN_UNITS, BOX_UNITS = range(9), range(9, 18), range(18, 27)
LINE_UNITS = range(18)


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
IN_UNIT = tuple(map(mask_of, UNITS))
SEEN_BY = tuple(map(mask_of, PEERS))
# Each cell's row, column and box.
UNITS_AT = tuple(tuple(at for at, unit in enumerate(UNITS) if cell in unit) for cell in CELLS)


def seen_by_all(cells: Iterable[int]) -> int:
    seen = -1
    for cell in cells:
        seen &= SEEN_BY[cell]
    return seen


def shared_units(first: int, second: int) -> list[int]:
    return [unit for unit in UNITS_AT[first] if unit in UNITS_AT[second]]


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
