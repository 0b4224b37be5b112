"""How much searching singles cost a person, found by simulating one.

The player takes a hidden single in a box if there is one, else one in a line, else a naked single.
A step costs the blanks to look through, divided by the moves on offer, of which those that are
harder to spot count for less. A jigsaw's regions count as boxes, and diagonals as lines.
"""

from random import Random
from typing import NamedTuple

from games.engine.cover import WIDTH, Cover, cover_of
from games.engine.geometry import Geometry

RUNS = 12


class Stretch(NamedTuple):
    """Play from one state until the singles run out, which is at the same state in any order."""

    cost: float
    state: int
    needs_naked: bool


def play_singles(state: int, random: Random, geometry: Geometry) -> Stretch:
    """The mean of several runs from a state that has a solution."""
    cover = cover_of(geometry)
    total = 0.0
    for _ in range(RUNS):
        run = _run(state, random, cover)
        # Not sum(), whose rounding changed in Python 3.12.
        total += run.cost
    return run._replace(cost=total / RUNS)


def _run(state: int, random: Random, cover: Cover) -> Stretch:
    all_guards, candidates, place_at = cover.guards, cover.candidates, cover.place_at
    boxes, units = cover.region_guards, cover.guards ^ cover.cell_guards
    cost = 0.0
    needs_naked = False
    left = cover.blanks(state)
    while True:
        guards = state & all_guards
        bits = state ^ guards
        singles = guards ^ (((bits & (bits + candidates)) + candidates) & all_guards)
        if not singles:
            return Stretch(cost, state, needs_naked)
        in_boxes, hidden = singles & boxes, singles & units
        box, naked = in_boxes.bit_count(), (singles ^ hidden).bit_count()
        line = hidden.bit_count() - box
        cost += left / (box + 0.5 * line + 0.25 * naked + 0.5)
        needs_naked = needs_naked or not hidden
        offer = in_boxes or hidden or singles
        for _ in range(int(random.random() * (box or line or naked))):
            offer ^= 1 << offer.bit_length() - 1
        start = offer.bit_length() - WIDTH
        state &= place_at[start + (bits >> start & 511).bit_length()]
        left -= 1
