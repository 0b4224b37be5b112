"""A digit with one place left, or a cell with one digit left."""

from collections.abc import Iterator

from games.engine.techniques.board import Board
from games.engine.techniques.step import Step


def hidden_singles(board: Board) -> Iterator[Step]:
    """`digits[0]` has only `cells[0]` left in `units[0]`. Boxes come first, as people find them."""
    for unit in board.masks.regions_first:
        for digit, spots in enumerate(board.spots[unit], start=1):
            if spots.bit_count() == 1:
                cell = board.masks.units[unit][spots.bit_length() - 1]
                yield Step("hidden_single", ((cell, digit),), (), (cell,), (digit,), (unit,))


def naked_singles(board: Board) -> Iterator[Step]:
    """`cells[0]` has only `digits[0]` left."""
    for cell, options in enumerate(board.options):
        if options.bit_count() == 1:
            digit = options.bit_length()
            yield Step("naked_single", ((cell, digit),), (), (cell,), (digit,))
