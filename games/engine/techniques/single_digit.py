"""Short patterns in the places of one digit: Skyscraper, 2-String Kite and Empty Rectangle."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from games.engine.techniques.board import DIGIT_RANGE, Board
from games.engine.techniques.masks import (
    BOX_UNITS,
    IN_UNIT,
    LINE_UNITS,
    ROW_UNITS,
    SEEN_BY,
    UNITS_AT,
    members,
)
from games.engine.techniques.step import Step

_ROW, _COLUMN, _BOX = range(3)


def skyscraper(board: Board) -> Step | None:
    """`digits[0]` has two places in each of the parallel lines `units[0]` and `units[1]`.

    `cells` are tip, base, base, tip, as in `chain`. The bases share the line `units[2]`,
    so one tip holds the digit, and it leaves the cells that see both tips.
    """
    return next(skyscrapers(board), None)


def skyscrapers(board: Board) -> Iterator[Step]:
    return _two_links(board, "skyscraper", parallel=True)


def two_string_kite(board: Board) -> Step | None:
    """`digits[0]` has two places in the row `units[0]` and two in the column `units[1]`.

    `cells` are tip, base, base, tip, as in `chain`. The bases share the box `units[2]`,
    so one tip holds the digit, and it leaves the cell that sees both tips.
    """
    return next(two_string_kites(board), None)


def two_string_kites(board: Board) -> Iterator[Step]:
    return _two_links(board, "two_string_kite", parallel=False)


def empty_rectangle(board: Board) -> Step | None:
    """In the box `units[0]`, `digits[0]` fits only `cells[2:]`, in lines `units[1]` and `units[2]`.

    In the line `units[3]` it fits only `cells[0]`, which is in `units[1]`, and `cells[1]`.
    So it is in `cells[1]` or in the box's part of `units[2]`, and leaves the cell that sees both.
    """
    return next(empty_rectangles(board), None)


def empty_rectangles(board: Board) -> Iterator[Step]:
    for digit, box in product(DIGIT_RANGE, BOX_UNITS):
        inside = board.places[digit] & IN_UNIT[box]
        for arm, other_arm in _crosses(inside):
            for line, near, far in _links_across(board, digit, arm, box):
                target = IN_UNIT[UNITS_AT[far][_direction(arm)]] & IN_UNIT[other_arm]
                if target & board.places[digit] & ~IN_UNIT[box]:
                    gone = board.holding(digit, target)
                    cells, units = (near, far, *members(inside)), (box, arm, other_arm, line)
                    yield Step("empty_rectangle", (), gone, cells, (digit,), units)


def _direction(line: int) -> int:
    return _ROW if line in ROW_UNITS else _COLUMN


def _two_links(board: Board, name: str, *, parallel: bool) -> Iterator[Step]:
    for digit in DIGIT_RANGE:
        links = [link for link in board.conjugates[digit] if link[0] in LINE_UNITS]
        for (line, a, b), (other, c, d) in combinations(links, 2):
            if (line // 9 == other // 9) != parallel or a in (c, d) or b in (c, d):
                continue
            joint = 1 - _direction(line) if parallel else _BOX
            for cells in ((a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)):
                shared = UNITS_AT[cells[1]][joint]
                if shared != UNITS_AT[cells[2]][joint]:
                    continue
                seen = SEEN_BY[cells[0]] & SEEN_BY[cells[3]] & ~(1 << cells[1] | 1 << cells[2])
                if seen & board.places[digit]:
                    chain = tuple(((cell, digit),) for cell in cells)
                    gone = board.holding(digit, seen)
                    yield Step(name, (), gone, cells, (digit,), (line, other, shared), chain)


@cache
def _crosses(inside: int) -> tuple[tuple[int, int], ...]:
    """Each row and column, both ways round, that together but not alone hold these of a box."""
    rows = sorted({UNITS_AT[cell][_ROW] for cell in members(inside)})
    columns = sorted({UNITS_AT[cell][_COLUMN] for cell in members(inside)})
    if len(rows) < 2 or len(columns) < 2:
        return ()
    return tuple(
        arms
        for row, column in product(rows, columns)
        if not inside & ~(IN_UNIT[row] | IN_UNIT[column])
        for arms in ((row, column), (column, row))
    )


def _links_across(board: Board, digit: int, arm: int, box: int) -> Iterator[tuple[int, int, int]]:
    """Lines that miss the box and have two places for the digit, the first of them in `arm`."""
    for line, first, second in board.conjugates[digit]:
        if line // 9 == 1 - arm // 9 and not IN_UNIT[line] & IN_UNIT[box]:
            if IN_UNIT[arm] >> first & 1:
                yield line, first, second
            elif IN_UNIT[arm] >> second & 1:
                yield line, second, first
