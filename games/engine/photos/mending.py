"""Tries readings of a grid, likeliest first, until one has exactly one solution."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from games.engine.cover import CLASSIC_COVER, Budget, search
from games.engine.errors import BadPuzzle
from games.engine.grid import BLANK
from games.engine.typos import FEWEST_GIVENS

MAX_READINGS = 300
MAX_GUESSES = 3_000  # for all readings together
# A cost is the natural logarithm of how many times less likely a digit is than the likeliest.
MAX_CELL_COST = 7
MAX_TOTAL_COST = 10.5

# For each cell, the cost of a blank and of each digit.
Costs = Sequence[Sequence[float]]


def mend(likeliest: str, costs: Costs) -> str | None:
    budget = Budget(MAX_GUESSES)
    with suppress(BadPuzzle):
        for grid in islice(_readings(likeliest, costs), MAX_READINGS):
            if _has_one_solution(grid, budget):
                return grid
    return None


def _readings(likeliest: str, costs: Costs) -> Iterator[str]:
    changes = sorted(
        (cost, cell, str(digit))
        for cell, row in enumerate(costs)
        for digit, cost in enumerate(row)
        if cost <= MAX_CELL_COST and str(digit) != likeliest[cell]
    )
    yield likeliest
    # Each item is a total, the change that it ends with, and the grid before that change.
    waiting = [(changes[0][0], 0, likeliest)] if changes else []
    while waiting and waiting[0][0] <= MAX_TOTAL_COST:
        total, index, before = heapq.heappop(waiting)
        cost, cell, digit = changes[index]
        grid = before[:cell] + digit + before[cell + 1 :]
        yield grid
        if index + 1 < len(changes):
            following = changes[index + 1][0]
            heapq.heappush(waiting, (total - cost + following, index + 1, before))
            heapq.heappush(waiting, (total + following, index + 1, grid))


def _has_one_solution(grid: str, budget: Budget) -> bool:
    state = CLASSIC_COVER.load(grid)
    if len(grid) - grid.count(BLANK) < FEWEST_GIVENS or CLASSIC_COVER.has_clash(grid, state):
        return False
    return len(list(islice(search(state, CLASSIC_COVER, budget), 2))) == 1
