"""A killer's arithmetic: which digits make a sum, and what the rule of 45 leaves over."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.engine.geometry import CLASSIC, Cage
from games.engine.grid import BLANK
from games.engine.levels import Tier

_SETS = range(512)
_BITS_IN = [tuple(1 << at for at in range(9) if digits >> at & 1) for digits in _SETS]
DIGITS_IN = [tuple(bit.bit_length() for bit in bits) for bits in _BITS_IN]
_WITHOUT = {bit: sum(1 << digits for digits in _SETS if not digits & bit) for bit in _BITS_IN[511]}
_ADDING_TO = {
    total: sum(1 << digits for digits in _SETS if sum(DIGITS_IN[digits]) == total)
    for total in range(46)
}
_CACHED = 4096

UNIT_TOTAL = 45
MAX_LINES = 4
# For each tier, the most cells left over in one unit, and in an area of several.
REACH = {Tier.SINGLES: (1, 0), Tier.SUBSETS: (3, 0), Tier.PATTERNS: (4, 4)}
_BLANKS = str.maketrans("0123456789", "1000000000")


@lru_cache(maxsize=_CACHED)
def fit_different(options: tuple[int, ...], total: int) -> tuple[tuple[int, ...], int]:
    """The candidates that have a part in making the total with no digit twice.

    Also gives the family of the combinations that fit, which is 0 if there is none.
    """
    reached = []
    family = 1
    for digits in options:
        reached.append(family)
        grown = 0
        for bit in _BITS_IN[digits]:
            grown |= (family & _WITHOUT[bit]) << bit
        family = grown
    family = fitting = family & _ADDING_TO.get(total, 0)
    kept = []
    for digits in reversed(options):
        before = reached.pop()
        useful = shrunk = 0
        for bit in _BITS_IN[digits]:
            if sources := family >> bit & _WITHOUT[bit] & before:
                useful |= bit
                shrunk |= sources
        kept.append(useful)
        family = shrunk
    return tuple(reversed(kept)), fitting


@lru_cache(maxsize=_CACHED)
def fit_repeating(options: tuple[int, ...], total: int) -> tuple[int, ...]:
    """The same for cells that may repeat a digit. Here bit n of a family is the sum n."""
    reached = []
    sums = 1
    for digits in options:
        reached.append(sums)
        grown = 0
        for digit in DIGITS_IN[digits]:
            grown |= sums << digit
        sums = grown
    sums &= 1 << max(total, 0)
    kept = []
    for digits in reversed(options):
        before = reached.pop()
        useful = shrunk = 0
        for digit in DIGITS_IN[digits]:
            if sources := sums >> digit & before:
                useful |= 1 << digit - 1
                shrunk |= sources
        kept.append(useful)
        sums = shrunk
    return tuple(reversed(kept))


def fit(options: tuple[int, ...], total: int, different: bool) -> tuple[int, ...]:
    return fit_different(options, total)[0] if different else fit_repeating(options, total)


def combinations_in(family: int) -> tuple[tuple[int, ...], ...]:
    """Each with its digits rising, and the one with the lowest digits first."""
    found = []
    while family:
        digits = family.bit_length() - 1
        found.append(DIGITS_IN[digits])
        family ^= 1 << digits
    return tuple(sorted(found))


@lru_cache(maxsize=_CACHED)
def in_every(family: int) -> tuple[int, ...]:
    """The digits that no combination of the family lacks."""
    return tuple(bit.bit_length() for bit, without in _WITHOUT.items() if not family & without)


class Area(NamedTuple):
    units: tuple[int, ...]
    cells: tuple[int, ...]
    mask: int


class Leftover(NamedTuple):
    """Empty cells with a known total. They are `different` if they all see each other."""

    kind: str
    area: Area
    cells: tuple[int, ...]
    total: int
    different: bool


def _mask(cells: tuple[int, ...]) -> int:
    return sum(1 << cell for cell in cells)


def _area(*units: int) -> Area:
    cells = tuple(cell for unit in units for cell in CLASSIC.units[unit])
    return Area(units, cells, _mask(cells))


_UNITS = [_area(unit) for unit in (*range(18, 27), *range(18))]

_WIDER = [
    *(_area(box, box + 1) for box in range(18, 27) if box % 3 < 2),
    *(_area(box, box + 3) for box in range(18, 24)),
    *(
        _area(*range(first, first + count))
        for count in range(2, MAX_LINES + 1)
        for start in (0, 9)
        for first in range(start, start + 10 - count)
    ),
]

_SEEN_BY = [_mask((cell, *peers)) for cell, peers in enumerate(CLASSIC.peers)]


def leftovers(grid: str, cages: tuple[Cage, ...], tier: Tier) -> list[Leftover]:
    """Those that the tier reaches and the tier below does not, the smallest first."""
    if not REACH[tier][True]:
        return _leftovers(grid, cages, False)[tier]
    return _leftovers(grid, cages, False)[tier] + _leftovers(grid, cages, True)[tier]


# Many steps in a row only remove candidates, and so ask about the same grid.
@lru_cache(maxsize=8)
def _leftovers(grid: str, cages: tuple[Cage, ...], wider: bool) -> dict[Tier, list[Leftover]]:
    found: dict[Tier, list[Leftover]] = {tier: [] for tier in REACH}
    for each in sorted(_find(grid, cages, wider), key=lambda each: len(each.cells)):
        tier = next(tier for tier, most in REACH.items() if len(each.cells) <= most[wider])
        found[tier].append(each)
    return found


def _find(grid: str, cages: tuple[Cage, ...], wider: bool) -> Iterator[Leftover]:
    most = REACH[Tier.PATTERNS][wider]
    digits = list(map(int, grid))
    blanks = int(grid.translate(_BLANKS)[::-1], 2)
    # For each cage that is not full: its empty cells, and what they must add up to.
    unfilled = [
        (empty, cage.sum - sum([digits[cell] for cell in cage.cells]))
        for cage, mask in zip(cages, _masks(cages), strict=True)
        if (empty := mask & blanks)
    ]
    for area in _WIDER if wider else _UNITS:
        inside = area.mask
        innies = inside & blanks
        crossing = within = across = 0
        for empty, rest in unfilled:
            if shared := empty & inside:
                if shared == empty:
                    innies ^= empty
                    within += rest
                else:
                    crossing |= empty
                    across += rest
        outies = crossing & ~inside
        few_innies = 0 < innies.bit_count() <= most
        # A cell without a cage leaves the sum of the outies open.
        few_outies = 0 < outies.bit_count() <= most and not innies & ~crossing
        if few_innies or few_outies:
            placed = sum([digits[cell] for cell in area.cells])
            total = UNIT_TOTAL * len(area.units) - placed - within
            if few_innies:
                yield _leftover("innies", area, innies, total, cages)
            if few_outies:
                yield _leftover("outies", area, outies, across - total, cages)


def _leftover(kind: str, area: Area, mask: int, total: int, cages: tuple[Cage, ...]) -> Leftover:
    cells = []
    rest, seen = mask, -1
    while rest:
        cell = (rest & -rest).bit_length() - 1
        cells.append(cell)
        seen &= _SEEN_BY[cell]
        rest &= rest - 1
    different = seen & mask == mask or any(cage & mask == mask for cage in _masks(cages))
    return Leftover(kind, area, tuple(cells), total, different)


@lru_cache(maxsize=8)
def _masks(cages: tuple[Cage, ...]) -> list[int]:
    return [_mask(cage.cells) for cage in cages]


def shares(leftover: Leftover, grid: str, cages: tuple[Cage, ...]) -> dict[int, int]:
    """The working: what each cage that counts gives, by its index.

    For innies that is the cage's part of the area, and for outies its part of both together.
    """
    counted = set(leftover.area.cells)
    if leftover.kind == "innies":
        counted -= set(leftover.cells)
    else:
        counted |= set(leftover.cells)
    found = {}
    for at, cage in enumerate(cages):
        others = [grid[cell] for cell in cage.cells if cell not in counted]
        if len(others) < len(cage.cells) and BLANK not in others:
            found[at] = cage.sum - sum(map(int, others))
    return found
