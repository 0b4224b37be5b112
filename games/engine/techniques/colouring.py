"""Simple colouring: following one digit through the units that have two places for it."""

from collections.abc import Iterator

from games.engine.techniques.board import Board
from games.engine.techniques.masks import members
from games.engine.techniques.step import Step


def simple_colourings(board: Board) -> Iterator[Step]:
    """`digits[0]` is in all the cells of one of the two `colours`, and in none of the other.

    `cells` are those of the first colour, then those of the second. By `variant`:

    wrap  Two cells of the first colour share `units[0]`, so the digit leaves all of that colour.
    trap  The digit leaves the uncoloured cells that see both colours.
    """
    for digit in board.masks.digits:
        for one, other in _clusters(board.conjugates[digit]):
            seen, seen_by_other = _seen_by_any(board, one), _seen_by_any(board, other)
            if seen & one:
                yield from _wrap(board, digit, one, other)
            if seen_by_other & other:
                yield from _wrap(board, digit, other, one)
            if trapped := seen & seen_by_other & board.places[digit] & ~(one | other):
                yield _step(board, digit, "trap", trapped, (members(one), members(other)))


def _clusters(links: list[tuple[int, int, int]]) -> Iterator[tuple[int, int]]:
    """The two colours of each group of cells that several links join."""
    partners: dict[int, list[int]] = {}
    for _, first, second in links:
        partners.setdefault(first, []).append(second)
        partners.setdefault(second, []).append(first)
    while partners:
        colours = [0, 0]
        queue = [(min(partners), 0)]
        for cell, colour in queue:
            if cell in partners:
                colours[colour] |= 1 << cell
                queue += [(partner, 1 - colour) for partner in partners.pop(cell)]
        if (colours[0] | colours[1]).bit_count() > 2:
            yield colours[0], colours[1]


def _seen_by_any(board: Board, cells: int) -> int:
    seen, seen_by = 0, board.masks.seen_by
    for cell in members(cells):
        seen |= seen_by[cell]
    return seen


def _wrap(board: Board, digit: int, false: int, true: int) -> Iterator[Step]:
    """Two cells that share only a cage are left to the chains."""
    for unit, cells in enumerate(board.masks.in_unit):
        if (cells & false).bit_count() > 1:
            yield _step(board, digit, "wrap", false, (members(false), members(true)), (unit,))
            return


def _step(
    board: Board,
    digit: int,
    subtype: str,
    losers: int,
    colours: tuple[tuple[int, ...], tuple[int, ...]],
    units: tuple[int, ...] = (),
) -> Step:
    gone, cells = board.holding(digit, losers), colours[0] + colours[1]
    return Step(
        "simple_colouring", (), gone, cells, (digit,), units, variant=subtype, colours=colours
    )
