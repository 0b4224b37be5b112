"""The links that chains are made of.

A node is a set of candidates, in which bit `81 * (digit - 1) + cell` stands for one. It holds one
candidate, or a group: a digit's places where a region and a line cross. Smaller grids leave
some of the bits unused.
"""

from collections.abc import Iterator

from games.engine.geometry import Geometry
from games.engine.techniques.board import Board
from games.engine.techniques.masks import masks_of, members
from games.engine.techniques.step import Candidate

Link = tuple[int, int]

_EVERY_DIGIT = sum(1 << 81 * index for index in range(9))


def node_of(digit: int, cells: int) -> int:
    return cells << 81 * (digit - 1)


def candidates_in(node: int) -> tuple[Candidate, ...]:
    return tuple(sorted((bit % 81, bit // 81 + 1) for bit in members(node)))


def all_candidates(board: Board) -> int:
    return sum(node_of(digit, board.places[digit]) for digit in board.masks.digits)


def digit_rivals(node: int, geometry: Geometry) -> int:
    """The candidates of the same digit that are false if the node is true."""
    candidates = candidates_in(node)
    return node_of(candidates[0][1], masks_of(geometry).seen_by_all(cell for cell, _ in candidates))


def all_rivals(node: int, geometry: Geometry) -> int:
    """All the candidates that are false if the node is true."""
    if node.bit_count() > 1:
        return digit_rivals(node, geometry)
    return digit_rivals(node, geometry) | (_EVERY_DIGIT << (node.bit_length() - 1) % 81) ^ node


def cell_links(board: Board) -> Iterator[Link]:
    """Strong links between the two candidates of a cell."""
    for cell in members(board.bivalues):
        first, second = board.candidates(cell)
        yield node_of(first, 1 << cell), node_of(second, 1 << cell)


def unit_links(board: Board) -> Iterator[Link]:
    """Strong links between a digit's two places in a unit."""
    for digit in board.masks.digits:
        for _, first, second in board.conjugates[digit]:
            yield node_of(digit, 1 << first), node_of(digit, 1 << second)


def group_links(board: Board) -> Iterator[Link]:
    """Strong links where a digit's three or more places in a unit fall into two nodes."""
    for digit in board.masks.digits:
        for cells, segments in zip(
            board.masks.in_unit, board.masks.crossings.segments, strict=True
        ):
            places = board.places[digit] & cells
            for segment in segments if places.bit_count() > 2 else ():
                part, rest = places & segment, places & ~segment
                if part and rest and any(not rest & ~other for other in segments):
                    yield node_of(digit, part), node_of(digit, rest)
