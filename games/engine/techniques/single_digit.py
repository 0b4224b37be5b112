"""Patterns in the places of one digit: fish, short patterns of two links, and simple colouring.

No argument here needs a box to be square, so any region may stand for one.
"""

from collections.abc import Iterator
from itertools import combinations, product

from games.engine.geometry import Geometry
from games.engine.techniques.board import Board
from games.engine.techniques.masks import locked_sets, masks_of, members
from games.engine.techniques.step import Step

_NAMES = {2: "x_wing", 3: "swordfish", 4: "jellyfish"}

# The order of a cell's units. A row's or a column's index, divided by the size, gives the same.
_ROW, _COLUMN, _BOX = range(3)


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


def skyscrapers(board: Board) -> Iterator[Step]:
    """`digits[0]` has two places in each of the parallel lines `units[0]` and `units[1]`.

    `cells` are tip, base, base, tip, as in `chain`. The bases share the line `units[2]`,
    so one tip holds the digit, and it leaves the cells that see both tips.
    """
    return _two_links(board, "skyscraper", parallel=True)


def two_string_kites(board: Board) -> Iterator[Step]:
    """`digits[0]` has two places in the row `units[0]` and two in the column `units[1]`.

    `cells` are tip, base, base, tip, as in `chain`. The bases share the box `units[2]`,
    so one tip holds the digit, and it leaves the cell that sees both tips.
    """
    return _two_links(board, "two_string_kite", parallel=False)


def empty_rectangles(board: Board) -> Iterator[Step]:
    """In the box `units[0]`, `digits[0]` fits only `cells[2:]`, in lines `units[1]` and `units[2]`.

    In the line `units[3]` it fits only `cells[0]`, which is in `units[1]`, and `cells[1]`.
    So it is in `cells[1]` or in the box's part of `units[2]`, and leaves the cell that sees both.
    """
    masks = board.masks
    in_unit, crosses = masks.in_unit, masks.remembering(_crosses)
    for digit, box in product(masks.digits, masks.regions):
        inside = board.places[digit] & in_unit[box]
        for arm, other_arm in crosses(inside):
            for line, near, far in _links_across(board, digit, arm, box):
                target = in_unit[masks.units_at[far][arm // masks.size]] & in_unit[other_arm]
                if target & board.places[digit] & ~in_unit[box]:
                    gone = board.holding(digit, target)
                    cells, units = (near, far, *members(inside)), (box, arm, other_arm, line)
                    yield Step("empty_rectangle", (), gone, cells, (digit,), units)


def _two_links(board: Board, name: str, *, parallel: bool) -> Iterator[Step]:
    masks = board.masks
    size, units_at, seen_by = masks.size, masks.units_at, masks.seen_by
    for digit in masks.digits:
        links = [link for link in board.conjugates[digit] if link[0] in masks.lines]
        for (line, a, b), (other, c, d) in combinations(links, 2):
            if (line // size == other // size) != parallel or a in (c, d) or b in (c, d):
                continue
            joint = 1 - line // size if parallel else _BOX
            for cells in ((a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)):
                shared = units_at[cells[1]][joint]
                if shared != units_at[cells[2]][joint]:
                    continue
                seen = seen_by[cells[0]] & seen_by[cells[3]] & ~(1 << cells[1] | 1 << cells[2])
                if seen & board.places[digit]:
                    chain = tuple(((cell, digit),) for cell in cells)
                    gone = board.holding(digit, seen)
                    yield Step(name, (), gone, cells, (digit,), (line, other, shared), chain)


def _crosses(inside: int, geometry: Geometry) -> tuple[tuple[int, int], ...]:
    """Each row and column, both ways round, that together but not alone hold these of a box."""
    masks = masks_of(geometry)
    units_at, in_unit = masks.units_at, masks.in_unit
    rows = sorted({units_at[cell][_ROW] for cell in members(inside)})
    columns = sorted({units_at[cell][_COLUMN] for cell in members(inside)})
    if len(rows) < 2 or len(columns) < 2:
        return ()
    return tuple(
        arms
        for row, column in product(rows, columns)
        if not inside & ~(in_unit[row] | in_unit[column])
        for arms in ((row, column), (column, row))
    )


def _links_across(board: Board, digit: int, arm: int, box: int) -> Iterator[tuple[int, int, int]]:
    """Lines that miss the box and have two places for the digit, the first of them in `arm`."""
    size, in_unit = board.masks.size, board.masks.in_unit
    for line, first, second in board.conjugates[digit]:
        if line // size == 1 - arm // size and not in_unit[line] & in_unit[box]:
            if in_unit[arm] >> first & 1:
                yield line, first, second
            elif in_unit[arm] >> second & 1:
                yield line, second, first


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
