"""Locked candidates: a digit that is confined to where a box and a line cross."""

from collections.abc import Iterator
from itertools import combinations

from games.engine.techniques.board import DIGIT_RANGE, Board
from games.engine.techniques.masks import BOX_UNITS, IN_UNIT, LINE_UNITS, mask_of, members
from games.engine.techniques.step import Step

# For two or three cells that share a box and a line, the line and the box.
_LINE_OF = {
    mask_of(cells): line
    for box in BOX_UNITS
    for line in LINE_UNITS
    for size in (2, 3)
    for cells in combinations(members(IN_UNIT[box] & IN_UNIT[line]), size)
}
_BOX_OF = {cells: box for cells in _LINE_OF for box in BOX_UNITS if cells & IN_UNIT[box]}


def pointing(board: Board) -> Step | None:
    """In the box `units[0]`, `digits[0]` fits only `cells`, all in the line `units[1]`.

    So it leaves the rest of that line.
    """
    return next(pointing_steps(board), None)


def pointing_steps(board: Board) -> Iterator[Step]:
    return _confined(board, "pointing", BOX_UNITS, _LINE_OF)


def claiming(board: Board) -> Step | None:
    """In the line `units[0]`, `digits[0]` fits only `cells`, all in the box `units[1]`.

    So it leaves the rest of that box.
    """
    return next(claiming_steps(board), None)


def claiming_steps(board: Board) -> Iterator[Step]:
    return _confined(board, "claiming", LINE_UNITS, _BOX_OF)


def _confined(board: Board, name: str, units: range, crossing: dict[int, int]) -> Iterator[Step]:
    for digit in DIGIT_RANGE:
        places = board.places[digit]
        for unit in units:
            cells = places & IN_UNIT[unit]
            if cells in crossing and (rest := places & IN_UNIT[crossing[cells]] ^ cells):
                gone = board.holding(digit, rest)
                yield Step(name, (), gone, members(cells), (digit,), (unit, crossing[cells]))
