"""How much searching singles cost a person, found by simulating one.

The player takes a hidden single in a box if there is one, else one in a line, else a naked single.
A step costs the blanks to look through, divided by the moves on offer, of which those that are
harder to spot count for less.
"""

from random import Random
from typing import NamedTuple

from games.engine.cover import CANDIDATES, GUARDS, PLACE_AT, SECTION, WIDTH, blanks

RUNS = 12

_BOXES = (1 << SECTION) - 1
_UNITS = (1 << 3 * SECTION) - 1


class Stretch(NamedTuple):
    """Play from one state until the singles run out, which is at the same state in any order."""

    cost: float
    state: int
    needs_naked: bool


def play_singles(state: int, random: Random) -> Stretch:
    """The mean of several runs from a state that has a solution."""
    total = 0.0
    for _ in range(RUNS):
        run = _run(state, random)
        # Not sum(), whose rounding changed in Python 3.12.
        total += run.cost
    return run._replace(cost=total / RUNS)


def _run(state: int, random: Random) -> Stretch:
    cost = 0.0
    needs_naked = False
    left = blanks(state)
    while True:
        guards = state & GUARDS
        bits = state ^ guards
        singles = guards ^ (((bits & (bits + CANDIDATES)) + CANDIDATES) & GUARDS)
        if not singles:
            return Stretch(cost, state, needs_naked)
        in_boxes, hidden = singles & _BOXES, singles & _UNITS
        box, naked = in_boxes.bit_count(), (singles >> 3 * SECTION).bit_count()
        line = hidden.bit_count() - box
        cost += left / (box + 0.5 * line + 0.25 * naked + 0.5)
        needs_naked = needs_naked or not hidden
        offer = in_boxes or hidden or singles
        for _ in range(int(random.random() * (box or line or naked))):
            offer ^= 1 << offer.bit_length() - 1
        start = offer.bit_length() - WIDTH
        state &= PLACE_AT[start + (bits >> start & 511).bit_length()]
        left -= 1
