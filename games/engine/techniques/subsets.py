"""Pairs, triples and quads: as many cells as digits, locked together in one unit."""

from collections.abc import Iterator

from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, locked_sets, members
from games.engine.techniques.step import Step

_SIZE_NAMES = {2: "pair", 3: "triple", 4: "quad"}


def naked_subsets(board: Board, size: int) -> Iterator[Step]:
    """`cells` take only `digits` between them, so those leave the other cells of `units[0]`."""
    units, pick = board.masks.units, board.masks.pick
    for unit in board.masks.regions_first:
        for positions, union in locked_sets(pick[unit](board.options), size):
            cells = tuple(units[unit][position] for position in positions)
            gone = tuple(
                (cell, digit)
                for cell in units[unit]
                if cell not in cells
                for digit in DIGITS_IN[board.options[cell] & union]
            )
            yield Step(f"naked_{_SIZE_NAMES[size]}", (), gone, cells, DIGITS_IN[union], (unit,))


def hidden_subsets(board: Board, size: int) -> Iterator[Step]:
    """In `units[0]`, `digits` fit only `cells`, so every other digit leaves those cells."""
    units = board.masks.units
    for unit in board.masks.regions_first:
        for indices, union in locked_sets(board.spots[unit], size):
            digits = tuple(index + 1 for index in indices)
            cells = tuple(units[unit][position] for position in members(union))
            gone = tuple(
                (cell, digit)
                for cell in cells
                for digit in board.candidates(cell)
                if digit not in digits
            )
            yield Step(f"hidden_{_SIZE_NAMES[size]}", (), gone, cells, digits, (unit,))
