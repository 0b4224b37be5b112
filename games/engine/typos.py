"""Finds the cells that may have been copied wrongly into a grid that is not a proper puzzle."""

from games.engine import cover
from games.engine.grid import BLANK, CELLS, DIGITS, PEERS

FEWEST_GIVENS = 17
# The guesses that one grid may cost in all, since anyone can send one.
MOST_GUESSES = 10_000


class _OutOfGuesses(Exception):
    """The search has done as much work as it may."""


def clashing_cells(grid: str) -> list[int]:
    return [
        cell
        for cell in CELLS
        if grid[cell] != BLANK and any(grid[peer] == grid[cell] for peer in PEERS[cell])
    ]


def suspect_cells(grid: str, most_guesses: int = MOST_GUESSES) -> list[int]:
    """The givens of which changing or removing just that one leaves exactly one solution.

    If the guesses run out, these are the ones found until then.
    """
    givens = [cell for cell in CELLS if grid[cell] != BLANK]
    if len(givens) < FEWEST_GIVENS:
        return []
    search = _Search(most_guesses)
    suspects = []
    for cell in clashing_cells(grid) or givens:
        try:
            if search.can_mend(grid, cell):
                suspects.append(cell)
        except _OutOfGuesses:
            break
    return suspects


class _Search:
    def __init__(self, guesses: int) -> None:
        self.guesses_left = guesses

    def can_mend(self, grid: str, cell: int) -> bool:
        rest = grid[:cell] + BLANK + grid[cell + 1 :]
        state = cover.load(rest)
        if cover.has_clash(rest, state):
            return False
        # If removing the digit leaves one solution, so does changing it to that solution's.
        others = set(DIGITS) - {grid[cell]} - {grid[peer] for peer in PEERS[cell]}
        return any(self._has_one_solution(state & cover.PLACE[cell][d]) for d in sorted(others))

    def _has_one_solution(self, start: int) -> bool:
        """Unlike the solver's search, this one can be stopped between two guesses."""
        solutions = 0
        states = [start]
        while states and solutions < 2:
            self.guesses_left -= 1
            if self.guesses_left < 0:
                raise _OutOfGuesses
            state, _, unmet = cover.settle(states.pop())
            if unmet:
                continue
            if state:
                options = cover.options(state, cover.top_field(cover.narrowest(state)))
                states += [state & cover.PLACE_AT[option] for option in options]
            else:
                solutions += 1
        return solutions == 1
