"""Random choices that a seed repeats on every version of Python.

Python promises that only of `Random.random`, so the engine uses nothing else of `Random`.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from games.engine.cover import Cover, cover_of, options, top_field
from games.engine.geometry import CLASSIC, Geometry, Unit
from games.engine.grid import BLANK

T = TypeVar("T")

# A search that has gone this far is likely to be lost, and starting again costs less.
MAX_GUESSES = 100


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
