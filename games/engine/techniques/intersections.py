"""Locked candidates: a digit that is confined to where a region and a line cross.

A diagonal counts as a line here.
"""

from collections.abc import Iterator, Sequence

from games.engine.techniques.board import Board
from games.engine.techniques.masks import members
from games.engine.techniques.step import Step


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
