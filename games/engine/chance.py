"""Random choices that a seed repeats on every version of Python.

Python promises that only of `Random.random`, so the engine uses nothing else of `Random`.
"""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from games.engine import cover
from games.engine.grid import BLANK, BOXES, CELLS, DIGITS

T = TypeVar("T")


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    return sorted(items, key=lambda _: random.random())


def random_answer(random: Random) -> str:
    """A full grid: three boxes that share no line are shuffled, and the rest is guessed."""
    while True:
        digits = [BLANK for _ in CELLS]
        for box in BOXES[::4]:
            for cell, digit in zip(box, shuffled(DIGITS, random), strict=True):
                digits[cell] = digit
        start = "".join(digits)
        state, placed, unmet = cover.settle(cover.load(start))
        # Dead ends are rare, so starting again costs less than being able to go back.
        while state and not unmet:
            options = cover.options(state, cover.top_field(cover.narrowest(state)))
            position = options[int(random.random() * len(options))]
            state, placed, unmet = cover.settle(
                state & cover.PLACE_AT[position], placed | 1 << position - 1
            )
        if not unmet:
            return cover.fill(start, placed)
