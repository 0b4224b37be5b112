"""Patterns that a puzzle must avoid, because they would give it a second solution.

A killer has none: its sums can tell apart two solutions that its units cannot.
"""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, Masks, mask_of, members
from games.engine.techniques.step import Candidate, Step


class _Rectangle(NamedTuple):
    pair: int  # the set of two digits that every corner takes
    floor: tuple[int, ...]  # the corners that take nothing else
    roof: tuple[int, ...]  # the other corners


def four_types(board: Board) -> Iterator[Step]:
    """`cells[:4]` lie in two rows, two columns and two regions, and all take `digits[:2]`.

    With only those digits they could be swapped, so one corner holds something else.
    The corners that take nothing else come first. By `variant`:

    type_1  Only `cells[3]` takes anything else, so both digits leave it.
    type_2  `cells[2]` and `cells[3]` take only `digits[2]` besides. One of them holds it,
            so it leaves the cells that see both.
    type_3  One of `cells[2]` and `cells[3]` holds one of `digits[2:]`. With `cells[4:]` that makes
            a naked subset in `units[0]`, so `digits[2:]` leave the unit's other cells.
    type_4  In `units[0]`, `digits[0]` fits only `cells[2]` and `cells[3]`,
            so `digits[1]` leaves both.
    """
    rectangles = list(_rectangles(board))
    for argument in (_type_1, _type_2, _type_4, _type_3):
        for rectangle in rectangles:
            for step in argument(board, rectangle):
                if step.eliminations:
                    yield step


def unique_rectangles(board: Board) -> Iterator[Step]:
    """Types 1 to 4, then two forms that the grader does not use. By `variant`:

    type_5  As type 2, but any one, two or three of the corners take `digits[2]`.
    forced  `digits[0]` in `cells[3]` would force `digits[1]` into `cells[1]` and `cells[2]`, and
            `digits[0]` into `cells[0]`, so it leaves `cells[3]`. A corner is forced because it
            takes nothing else, or because its digit has two places in one of `units`.
            This covers type 6 and hidden rectangles.
    """
    yield from four_types(board)
    for pair, ring in _rings(board):
        yield from _type_5(board, pair, ring)
        for at, (x, y) in product(range(4), permutations(DIGITS_IN[pair])):
            yield from _forced(board, ring[at:] + ring[:at], x, y)


def bug_plus_one_steps(board: Board) -> Iterator[Step]:
    """Every blank has two candidates but `cells[0]`, which has three.

    `digits[0]` has three places in each of that cell's `units` (diagonals too). Without it
    every digit would have two in every unit, which never leaves just one solution. So it is placed.
    """
    wider = [cell for cell, own in enumerate(board.options) if own and own.bit_count() != 2]
    if board.geometry.cages or len(wider) != 1 or len(board.candidates(wider[0])) != 3:
        return
    cell = wider[0]
    units = board.masks.units_at[cell]
    uneven = [
        (unit, digit, spots.bit_count())
        for unit, by_digit in enumerate(board.spots)
        for digit, spots in enumerate(by_digit, start=1)
        if spots.bit_count() not in (0, 2)
    ]
    for digit in board.candidates(cell):
        if uneven == [(unit, digit, 3) for unit in units]:
            yield Step("bug_plus_one", ((cell, digit),), (), (cell,), (digit,), units)


def _can_swap(masks: Masks, ring: tuple[int, ...]) -> bool:
    """Whether swapping two digits round the corners would leave every unit with the same digits.

    For that, each unit that they touch must hold just one side of the rectangle.
    """
    corners = mask_of(ring)
    sides = [mask_of((ring[at - 1], cell)) for at, cell in enumerate(ring)]
    touched = (unit for cell in ring for unit in masks.units_at[cell][2:])
    return not masks.in_cage and all(masks.in_unit[unit] & corners in sides for unit in touched)


def _rectangles(board: Board) -> Iterator[_Rectangle]:
    """Those with two corners in one line that take only the pair."""
    options, masks = board.options, board.masks
    for first, second in combinations(members(board.bivalues), 2):
        pair = options[first]
        if pair != options[second]:
            continue
        shared = masks.shared_units(first, second)
        if not shared or shared[0] not in masks.lines:
            continue
        across = 1 - shared[0] // masks.size
        sides = [masks.units[masks.units_at[cell][across]] for cell in (first, second)]
        for third, fourth in zip(*sides, strict=True):
            corners = (first, second, third, fourth)
            if third == first or options[third] & options[fourth] & pair != pair:
                continue
            if _can_swap(masks, (first, second, fourth, third)):
                floor = tuple(cell for cell in corners if options[cell] == pair)
                yield _Rectangle(pair, floor, tuple(c for c in corners if c not in floor))


def _rings(board: Board) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each rectangle's pair, and its corners in turn from the first that takes nothing else."""
    options, masks = board.options, board.masks
    for corner in members(board.bivalues):
        pair, lines = options[corner], masks.units_at[corner][:2]
        takers = mask_of(c for c, own in enumerate(options) if own & pair == pair and c != corner)
        for beside, below in product(*(members(takers & masks.in_unit[line]) for line in lines)):
            ring = (corner, beside, beside + below - corner, below)
            first = not any(options[cell] == pair for cell in ring if cell < corner)
            if first and takers >> ring[2] & 1 and _can_swap(masks, ring):
                yield pair, ring


def _forced(board: Board, ring: tuple[int, ...], x: int, y: int) -> Iterator[Step]:
    """Suppose that `ring[0]` is x, and follow that round the rectangle in both directions."""
    reached, units = [0], []
    for at in reached:
        digit = x if at % 2 else y
        for onward in [each for each in ((at + 1) % 4, (at - 1) % 4) if each not in reached]:
            side = ring[at], ring[onward]
            linking = [
                unit
                for unit in board.masks.shared_units(*side)
                if board.places[digit] & board.masks.in_unit[unit] == mask_of(side)
            ]
            if board.bivalues >> ring[onward] & 1:
                reached.append(onward)
            elif linking:
                reached.append(onward)
                units.append(linking[0])
    if len(reached) == len(ring):
        cells = (ring[2], ring[1], ring[3], ring[0])
        yield _step("forced", ((ring[0], x),), cells, (x, y), tuple(units))


def _step(
    subtype: str,
    gone: tuple[Candidate, ...],
    cells: tuple[int, ...],
    digits: tuple[int, ...],
    units: tuple[int, ...] = (),
) -> Step:
    return Step("unique_rectangle", (), gone, cells, digits, units, variant=subtype)


def _type_1(board: Board, rectangle: _Rectangle) -> Iterator[Step]:
    pair, floor, roof = rectangle
    if len(roof) == 1:
        gone = tuple((roof[0], digit) for digit in DIGITS_IN[pair])
        yield _step("type_1", gone, floor + roof, DIGITS_IN[pair])


def _type_2(board: Board, rectangle: _Rectangle) -> Iterator[Step]:
    pair, floor, roof = rectangle
    if len(roof) == 2 and len(extras := DIGITS_IN[_extras(board, rectangle)]) == 1:
        gone = board.holding(extras[0], board.masks.seen_by_all(roof))
        yield _step("type_2", gone, floor + roof, DIGITS_IN[pair] + extras)


def _type_3(board: Board, rectangle: _Rectangle) -> Iterator[Step]:
    pair, floor, roof = rectangle
    options = board.options
    for unit in _roof_units(board, roof):
        others = [cell for cell in board.masks.units[unit] if options[cell] and cell not in roof]
        partners = [cell for cell in others if not options[cell] & pair]
        for subset in (cells for size in (1, 2, 3) for cells in combinations(partners, size)):
            union = _extras(board, rectangle)
            for cell in subset:
                union |= options[cell]
            if union.bit_count() == len(subset) + 1:
                rest = [cell for cell in others if cell not in subset]
                gone = tuple((cell, d) for cell in rest for d in DIGITS_IN[options[cell] & union])
                digits = DIGITS_IN[pair] + DIGITS_IN[union]
                yield _step("type_3", gone, floor + roof + subset, digits, (unit,))


def _type_4(board: Board, rectangle: _Rectangle) -> Iterator[Step]:
    pair, floor, roof = rectangle
    for unit in _roof_units(board, roof):
        for locked, other in (DIGITS_IN[pair], DIGITS_IN[pair][::-1]):
            if board.places[locked] & board.masks.in_unit[unit] == mask_of(roof):
                gone = board.holding(other, mask_of(roof))
                yield _step("type_4", gone, floor + roof, (locked, other), (unit,))


def _type_5(board: Board, pair: int, ring: tuple[int, ...]) -> Iterator[Step]:
    extras = {digit for cell in ring for digit in DIGITS_IN[board.options[cell] ^ pair]}
    if len(extras) == 1:
        roof = [cell for cell in ring if board.options[cell] != pair]
        if gone := board.holding(min(extras), board.masks.seen_by_all(roof)):
            yield _step("type_5", gone, ring, (*DIGITS_IN[pair], *extras))


def _roof_units(board: Board, roof: tuple[int, ...]) -> list[int]:
    return board.masks.shared_units(*roof) if len(roof) == 2 else []


def _extras(board: Board, rectangle: _Rectangle) -> int:
    first, second = rectangle.roof
    return (board.options[first] | board.options[second]) ^ rectangle.pair
