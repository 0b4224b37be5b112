"""Turns a full grid into a puzzle that still has exactly one solution."""

from collections.abc import Callable
from random import Random

from games.engine.chance import shuffled
from games.engine.cover import EMPTY_GRID, PLACE, REMOVE
from games.engine.grid import BLANK, CELLS
from games.engine.solver import search

_IMAGES: dict[str, Callable[[int, int], int]] = {
    "none": lambda row, column: 9 * row + column,
    "rotational": lambda row, column: 9 * (8 - row) + 8 - column,
    "mirror": lambda row, column: 9 * row + 8 - column,
    "diagonal": lambda row, column: 9 * column + row,
}
# For each symmetry, the groups of cells that are blanked together.
_GROUPS = {
    symmetry: sorted({tuple(sorted({cell, image(*divmod(cell, 9))})) for cell in CELLS})
    for symmetry, image in _IMAGES.items()
}


def blank_out(answer: str, blanks: int | None, symmetry: str, random: Random) -> str | None:
    """Blank exactly `blanks` cells in a random order, or as many as possible if that is None.

    Returns None if this order falls short.
    """
    groups = shuffled(_GROUPS[symmetry], random)
    # With the kept and the untried givens each in one mask, a try loads its puzzle by one AND.
    untried = [EMPTY_GRID]
    for group in reversed(groups[1:]):
        untried.append(_place(untried[-1], group, answer))
    kept = EMPTY_GRID
    digits = list(answer)
    wanted = len(CELLS) if blanks is None else blanks
    for group in groups:
        if not wanted:
            break
        state = kept & untried.pop()
        if len(group) > wanted or _could_differ(state, group, answer):
            kept = _place(kept, group, answer)
            continue
        wanted -= len(group)
        for cell in group:
            digits[cell] = BLANK
    return "".join(digits) if blanks is None or not wanted else None


def _place(state: int, cells: tuple[int, ...], answer: str) -> int:
    for cell in cells:
        state &= PLACE[cell][answer[cell]]
    return state


def _could_differ(state: int, cells: tuple[int, ...], answer: str) -> bool:
    """A second solution would have to differ from the answer in a cell that was just blanked."""
    return any(True for cell in cells for _ in search(state & REMOVE[cell][answer[cell]]))
