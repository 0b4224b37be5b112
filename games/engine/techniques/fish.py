"""X-Wing, Swordfish and Jellyfish: a digit locked into as many columns as rows."""

from collections.abc import Iterator

from games.engine.techniques.board import Board
from games.engine.techniques.masks import locked_sets, members
from games.engine.techniques.step import Step

_NAMES = {2: "x_wing", 3: "swordfish", 4: "jellyfish"}


def fishes(board: Board, size: int) -> Iterator[Step]:
    """`units` are `size` base lines, then `size` cover lines that cross them.

    In the base lines `digits[0]` fits only `cells`, all in the cover lines.
    So it leaves the rest of the cover lines.
    """
    rows, columns, in_unit = board.masks.rows, board.masks.columns, board.masks.in_unit
    for lines, across in ((rows, columns), (columns, rows)):
        by_digit = zip(*board.spots[lines.start : lines.stop], strict=True)
        for digit, spots in enumerate(by_digit, start=1):
            for indices, union in locked_sets(spots, size):
                bases = [lines[index] for index in indices]
                covers = [across[index] for index in members(union)]
                in_bases = sum(in_unit[line] for line in bases)
                gone = board.holding(digit, sum(in_unit[line] for line in covers) & ~in_bases)
                cells = members(board.places[digit] & in_bases)
                yield Step(_NAMES[size], (), gone, cells, (digit,), (*bases, *covers))
