"""Finds the cells that may have been copied wrongly into a grid that is not a proper puzzle."""

from itertools import islice

from games.engine.cover import cover_of
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK
from games.engine.search import Budget, search

FEWEST_GIVENS = 17
# The guesses that one grid may cost in all, since anyone can send one.
MOST_GUESSES = 10_000


def clashing_cells(grid: str, geometry: Geometry = CLASSIC) -> list[int]:
    return [
        cell
        for cell in geometry.cells
        if grid[cell] != BLANK and any(grid[peer] == grid[cell] for peer in geometry.peers[cell])
    ]


def suspect_cells(
    grid: str, most_guesses: int = MOST_GUESSES, geometry: Geometry = CLASSIC
) -> list[int]:
    """The givens of which changing or removing just that one leaves exactly one solution.

    If the guesses run out, these are the ones found until then. A killer has none, since its
    typo is as likely to be in a cage.
    """
    givens = [cell for cell in geometry.cells if grid[cell] != BLANK]
    if geometry.cages or (geometry.variant == "classic" and len(givens) < FEWEST_GIVENS):
        return []
    budget = Budget(most_guesses)
    suspects = []
    for cell in clashing_cells(grid, geometry) or givens:
        try:
            if _can_mend(grid, cell, geometry, budget):
                suspects.append(cell)
        except BadPuzzle:
            break
    return suspects


def _can_mend(grid: str, cell: int, geometry: Geometry, budget: Budget) -> bool:
    cover = cover_of(geometry)
    rest = grid[:cell] + BLANK + grid[cell + 1 :]
    state = cover.load(rest)
    if cover.has_clash(rest, state):
        return False
    # If removing the digit leaves one solution, so does changing it to that solution's.
    others = set(geometry.digits) - {grid[cell]} - {grid[peer] for peer in geometry.peers[cell]}
    searches = (search(state & cover.place[cell][digit], cover, budget) for digit in sorted(others))
    return any(len(list(islice(solutions, 2))) == 1 for solutions in searches)
