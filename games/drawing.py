"""Lays a grid out for `parts/grid.html`."""

from collections.abc import Sequence
from dataclasses import dataclass

NO_NOTES = ((),) * 81


@dataclass(frozen=True)
class Cell:
    digit: str
    given: bool
    notes: Sequence[int]


def grid_rows(
    puzzle: str, board: str | None = None, notes: Sequence[Sequence[int]] = NO_NOTES
) -> list[list[Cell]]:
    cells = [
        Cell(digit.strip("0"), given != "0", noted)
        for given, digit, noted in zip(puzzle, board or puzzle, notes, strict=True)
    ]
    return [cells[start : start + 9] for start in range(0, 81, 9)]
