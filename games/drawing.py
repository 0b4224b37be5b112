"""Lays a grid out for `parts/grid.html`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

NO_NOTES = ((),) * 81


@dataclass(frozen=True)
class Cell:
    digit: str
    given: bool
    notes: Sequence[int]
    mark: str  # a CSS class


def grid_rows(
    puzzle: str,
    board: str | None = None,
    notes: Sequence[Sequence[int]] = NO_NOTES,
    marks: Mapping[int, str] | None = None,
) -> list[list[Cell]]:
    cells = [
        Cell(digit.strip("0"), given != "0", noted, (marks or {}).get(cell, ""))
        for cell, (given, digit, noted) in enumerate(
            zip(puzzle, board or puzzle, notes, strict=True)
        )
    ]
    return [cells[start : start + 9] for start in range(0, 81, 9)]
