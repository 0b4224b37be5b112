"""Singles, locked candidates (where a region and a line cross) and subsets.

A subset is as many cells as digits, locked together in one unit. A diagonal counts as a line.
"""

from collections.abc import Iterator, Sequence

from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, locked_sets, members
from games.engine.techniques.step import Step

_SIZE_NAMES = {2: "pair", 3: "triple", 4: "quad"}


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


def pointing_steps(board: Board) -> Iterator[Step]:
    """In the region `units[0]`, `digits[0]` fits only `cells`, all in the line `units[1]`.

    So it leaves the rest of that line.
    """
    return _confined(board, "pointing", board.masks.regions, board.masks.crossings.line_of)


def claiming_steps(board: Board) -> Iterator[Step]:
    """In the line `units[0]`, `digits[0]` fits only `cells`, all in the region `units[1]`.

    So it leaves the rest of that region.
    """
    masks = board.masks
    lines = (*masks.lines, *masks.diagonals)
    return _confined(board, "claiming", lines, masks.crossings.region_of)


def _confined(
    board: Board, name: str, units: Sequence[int], crossing: dict[int, int]
) -> Iterator[Step]:
    in_unit = board.masks.in_unit
    for digit in board.masks.digits:
        places = board.places[digit]
        for unit in units:
            cells = places & in_unit[unit]
            if cells in crossing and (rest := places & in_unit[crossing[cells]] ^ cells):
                gone = board.holding(digit, rest)
                yield Step(name, (), gone, members(cells), (digit,), (unit, crossing[cells]))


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
