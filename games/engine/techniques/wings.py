"""Wings: a few cells of which one must hold a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, members
from games.engine.techniques.step import Candidate, Step


def xy_wings(board: Board) -> Iterator[Step]:
    """`digits` are x, y, z. `cells` are the pivot (x or y), then pincers (x or z) and (y or z).

    The pivot sees both pincers, so one of them is z, which leaves the cells that see both.
    """
    return _wing(board, "xy_wing", pivot_size=2)


def xyz_wings(board: Board) -> Iterator[Step]:
    """`digits` are x, y, z. `cells` are the pivot (x, y or z), then pincers (x or z), (y or z).

    The pivot sees both pincers, so one of the three is z, which leaves the cells that see all.
    """
    return _wing(board, "xyz_wing", pivot_size=3)


def plain_w_wings(board: Board) -> Iterator[Step]:
    """`digits` are x, z. `cells[0]` and `cells[1]` each take only x or z.

    In `units[0]`, x fits only `cells[2]`, which sees `cells[0]`, and `cells[3]`, which sees
    `cells[1]`. So one of the first two is z, which leaves the cells that see both.
    """
    seen_by = board.masks.seen_by
    for first, second, x, z, gone in _twins(board):
        for unit, one, other in board.conjugates[x]:
            for near, far in ((one, other), (other, one)):
                if seen_by[first] >> near & seen_by[second] >> far & 1:
                    yield Step("w_wing", (), gone, (first, second, near, far), (x, z), (unit,))


def w_wings(board: Board) -> Iterator[Step]:
    """The plain ones, then those of the `variant` "grouped", which the grader does not use.

    In those x has more than two places in `units[0]`: `cells[2:]`, which each see a twin.
    """
    yield from plain_w_wings(board)
    seen_by = board.masks.seen_by
    for first, second, x, z, gone in _twins(board):
        for unit, cells in enumerate(board.masks.in_unit):
            places = board.places[x] & cells
            if places.bit_count() > 2 and not places & ~(seen_by[first] | seen_by[second]):
                pattern = (first, second, *members(places))
                yield Step("w_wing", (), gone, pattern, (x, z), (unit,), variant="grouped")


def _twins(board: Board) -> Iterator[tuple[int, int, int, int, tuple[Candidate, ...]]]:
    """Two cells apart that take only x or z, then x, z, and the z's that see both cells."""
    options, seen_by = board.options, board.masks.seen_by
    for first, second in combinations(members(board.bivalues), 2):
        if options[first] != options[second] or seen_by[first] >> second & 1:
            continue
        pair = DIGITS_IN[options[first]]
        for x, z in (pair, pair[::-1]):
            if gone := board.holding(z, seen_by[first] & seen_by[second]):
                yield first, second, x, z, gone


def _wing(board: Board, name: str, pivot_size: int) -> Iterator[Step]:
    options, seen_by = board.options, board.masks.seen_by
    for pivot, own in enumerate(options):
        if own.bit_count() != pivot_size:
            continue
        pincers = [
            cell
            for cell in members(board.bivalues & seen_by[pivot])
            if (options[cell] & own).bit_count() == pivot_size - 1
        ]
        for first, second in combinations(pincers, 2):
            one, other = options[first], options[second]
            common = one & other
            if common.bit_count() != 1 or own | common != one | other:
                continue
            cells, z = (pivot, first, second), common.bit_length()
            seen = board.masks.seen_by_all(cells if own & common else cells[1:])
            if gone := board.holding(z, seen):
                digits = ((one ^ common).bit_length(), (other ^ common).bit_length(), z)
                yield Step(name, (), gone, cells, digits)
