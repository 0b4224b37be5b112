"""Lays a grid out for `parts/grid.html`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    digit: str
    given: bool


def grid_rows(puzzle: str, board: str | None = None) -> list[list[Cell]]:
    cells = [
        Cell(digit.strip("0"), given != "0")
        for given, digit in zip(puzzle, board or puzzle, strict=True)
    ]
    return [cells[start : start + 9] for start in range(0, 81, 9)]
