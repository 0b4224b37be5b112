"""Finds what may have been copied wrongly into a grid that is not a proper puzzle."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from games.engine.cover import Budget, cover_of, search
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK

FEWEST_GIVENS = 17
# The guesses that one grid may cost in all, since anyone can send one.
MAX_GUESSES = 10_000


@dataclass
class Typos:
    """Each of these mends, alone, leaves exactly one solution."""

    # A given's cell, and the blank beside it to which it would move.
    shifts: list[tuple[int, int]] = field(default_factory=list)
    # The givens to change or remove.
    changes: list[int] = field(default_factory=list)

    @property
    def cells(self) -> list[int]:
        return sorted({*self.changes, *(cell for cell, _target in self.shifts)})


def clashing_cells(grid: str, geometry: Geometry = CLASSIC) -> list[int]:
    return [
        cell
        for cell in geometry.cells
        if grid[cell] != BLANK and any(grid[peer] == grid[cell] for peer in geometry.peers[cell])
    ]


def find_typos(grid: str, geometry: Geometry) -> Typos:
    """Where one missing given would explain the grid, all its digits may be right: it has none."""
    typos, budget = Typos(), Budget(MAX_GUESSES)
    suspects = _possible_typos(grid, geometry)
    with suppress(BadPuzzle):
        if not suspects or _lacks_a_given(grid, geometry, budget):
            return typos
        for cell in suspects:
            rest = _with(grid, cell, BLANK)
            for target in _blanks_beside(grid, cell, geometry.size):
                if _count_solutions(_with(rest, target, grid[cell]), geometry, budget) == 1:
                    typos.shifts.append((cell, target))
        typos.changes = suspect_cells(grid, budget.left, geometry)
    return typos


def suspect_cells(
    grid: str, most_guesses: int = MAX_GUESSES, geometry: Geometry = CLASSIC
) -> list[int]:
    """The givens of which changing or removing just that one leaves exactly one solution.

    If the guesses run out, these are the ones found until then.
    """
    budget = Budget(most_guesses)
    suspects = []
    for cell in _possible_typos(grid, geometry):
        try:
            # If removing the digit leaves one solution, so does changing it to that solution's.
            if _another_digit_mends(grid, cell, geometry, budget):
                suspects.append(cell)
        except BadPuzzle:
            break
    return suspects


def _possible_typos(grid: str, geometry: Geometry) -> list[int]:
    """A killer has none, since its typo is as likely to be in a cage."""
    givens = [cell for cell in geometry.cells if grid[cell] != BLANK]
    if geometry.cages or (geometry.variant == "classic" and len(givens) < FEWEST_GIVENS):
        return []
    return clashing_cells(grid, geometry) or givens


def _lacks_a_given(grid: str, geometry: Geometry, budget: Budget) -> bool:
    return _count_solutions(grid, geometry, budget) > 1 and any(
        _another_digit_mends(grid, cell, geometry, budget)
        for cell in geometry.cells
        if grid[cell] == BLANK
    )


def _another_digit_mends(grid: str, cell: int, geometry: Geometry, budget: Budget) -> bool:
    taken = {grid[cell], *(grid[peer] for peer in geometry.peers[cell])}
    grids = (_with(grid, cell, digit) for digit in geometry.digits if digit not in taken)
    return any(_count_solutions(each, geometry, budget) == 1 for each in grids)


def _with(grid: str, cell: int, digit: str) -> str:
    return grid[:cell] + digit + grid[cell + 1 :]


def _blanks_beside(grid: str, cell: int, size: int) -> Iterator[int]:
    """In a line of cells, a row's last is beside the next row's first."""
    beside = (cell - 1, cell + 1, cell - size, cell + size)
    return (other for other in beside if 0 <= other < len(grid) and grid[other] == BLANK)


def _count_solutions(grid: str, geometry: Geometry, budget: Budget) -> int:
    """No further than two."""
    cover = cover_of(geometry)
    state = cover.load(grid)
    return 0 if cover.has_clash(grid, state) else len(list(islice(search(state, cover, budget), 2)))
