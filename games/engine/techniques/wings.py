"""Wings: a few cells of which one must hold a certain digit."""

from itertools import combinations

from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, SEEN_BY, members, seen_by_all
from games.engine.techniques.step import Step


def xy_wing(board: Board) -> Step | None:
    """`digits` are x, y, z. `cells` are the pivot (x or y), then pincers (x or z) and (y or z).

    The pivot sees both pincers, so one of them is z, which leaves the cells that see both.
    """
    return _wing(board, "xy_wing", pivot_size=2)


def xyz_wing(board: Board) -> Step | None:
    """`digits` are x, y, z. `cells` are the pivot (x, y or z), then pincers (x or z), (y or z).

    The pivot sees both pincers, so one of the three is z, which leaves the cells that see all.
    """
    return _wing(board, "xyz_wing", pivot_size=3)


def w_wing(board: Board) -> Step | None:
    """`digits` are x, z. `cells[0]` and `cells[1]` each take only x or z.

    In `units[0]`, x fits only `cells[2]`, which sees `cells[0]`, and `cells[3]`, which sees
    `cells[1]`. So one of the first two is z, which leaves the cells that see both.
    """
    options = board.options
    for first, second in combinations(members(board.bivalues), 2):
        if options[first] != options[second] or SEEN_BY[first] >> second & 1:
            continue
        pair = DIGITS_IN[options[first]]
        for x, z in (pair, pair[::-1]):
            gone = board.holding(z, SEEN_BY[first] & SEEN_BY[second])
            for unit, one, other in board.conjugates[x] if gone else ():
                for near, far in ((one, other), (other, one)):
                    if SEEN_BY[first] >> near & SEEN_BY[second] >> far & 1:
                        return Step("w_wing", (), gone, (first, second, near, far), (x, z), (unit,))
    return None


def _wing(board: Board, name: str, pivot_size: int) -> Step | None:
    options = board.options
    for pivot, own in enumerate(options):
        if own.bit_count() != pivot_size:
            continue
        pincers = [
            cell
            for cell in members(board.bivalues & SEEN_BY[pivot])
            if (options[cell] & own).bit_count() == pivot_size - 1
        ]
        for first, second in combinations(pincers, 2):
            one, other = options[first], options[second]
            common = one & other
            if common.bit_count() != 1 or own | common != one | other:
                continue
            cells, z = (pivot, first, second), common.bit_length()
            if gone := board.holding(z, seen_by_all(cells if own & common else cells[1:])):
                digits = ((one ^ common).bit_length(), (other ^ common).bit_length(), z)
                return Step(name, (), gone, cells, digits)
    return None
