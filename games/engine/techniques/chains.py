"""Chains of alternating links. One end is true, so whatever clashes with both ends is false.

In every step here `chain` holds the nodes in order. `cells` and `digits` are those of its nodes,
in the same order and each once. Each technique gives one of its shortest chains.

A board can hold more chains than could ever be listed. So the generators give, shortest first,
one chain for each candidate that any chain of their kind eliminates.

A node is a set of candidates, in which bit `81 * (digit - 1) + cell` stands for one. It holds one
candidate, or a group: a digit's places where a region and a line cross. Smaller grids leave
some of the bits unused.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial

from games.engine.geometry import Geometry
from games.engine.techniques.board import Board
from games.engine.techniques.masks import masks_of, members
from games.engine.techniques.step import Candidate, Step

Link = tuple[int, int]

_EVERY_DIGIT = sum(1 << 81 * index for index in range(9))

# Past this many strong links, a chain that mixes both kinds is usually shorter and easier to read.
LONGEST_PURE_CHAIN = 7


def _node_of(digit: int, cells: int) -> int:
    return cells << 81 * (digit - 1)


def _candidates_in(node: int) -> tuple[Candidate, ...]:
    return tuple(sorted((bit % 81, bit // 81 + 1) for bit in members(node)))


def _all_candidates(board: Board) -> int:
    return sum(_node_of(digit, board.places[digit]) for digit in board.masks.digits)


def _digit_rivals(node: int, geometry: Geometry) -> int:
    """The candidates of the same digit that are false if the node is true."""
    candidates = _candidates_in(node)
    return _node_of(
        candidates[0][1], masks_of(geometry).seen_by_all(cell for cell, _ in candidates)
    )


def _all_rivals(node: int, geometry: Geometry) -> int:
    """All the candidates that are false if the node is true."""
    if node.bit_count() > 1:
        return _digit_rivals(node, geometry)
    return _digit_rivals(node, geometry) | (_EVERY_DIGIT << (node.bit_length() - 1) % 81) ^ node


def _cell_links(board: Board) -> Iterator[Link]:
    """Strong links between the two candidates of a cell."""
    for cell in members(board.bivalues):
        first, second = board.candidates(cell)
        yield _node_of(first, 1 << cell), _node_of(second, 1 << cell)


def _unit_links(board: Board) -> Iterator[Link]:
    """Strong links between a digit's two places in a unit."""
    for digit in board.masks.digits:
        for _, first, second in board.conjugates[digit]:
            yield _node_of(digit, 1 << first), _node_of(digit, 1 << second)


def _group_links(board: Board) -> Iterator[Link]:
    """Strong links where a digit's three or more places in a unit fall into two nodes."""
    for digit in board.masks.digits:
        for cells, segments in zip(
            board.masks.in_unit, board.masks.crossings.segments, strict=True
        ):
            places = board.places[digit] & cells
            for segment in segments if places.bit_count() > 2 else ():
                part, rest = places & segment, places & ~segment
                if part and rest and any(not rest & ~other for other in segments):
                    yield _node_of(digit, part), _node_of(digit, rest)


def x_chains(board: Board, longest: int | None = None) -> Iterator[Step]:
    """A chain in `digits[0]` alone, whose strong links are its two places in a unit.

    The digit is in `cells[0]` or `cells[-1]`, so it leaves the cells that see both.
    """
    return _Graph(board, _unit_links(board), _digit_rivals).chains("x_chain", longest)


def xy_chains(board: Board, longest: int | None = None) -> Iterator[Step]:
    """A chain of cells with two candidates, each of which gives two nodes and a strong link.

    `digits[0]` is in `cells[0]` or `cells[-1]`, so it leaves the cells that see both.
    """
    return _Graph(board, _cell_links(board), _digit_rivals).chains("xy_chain", longest)


short_x_chains = partial(x_chains, longest=LONGEST_PURE_CHAIN)
short_xy_chains = partial(xy_chains, longest=LONGEST_PURE_CHAIN)


def alternating_chains(board: Board) -> Iterator[Step]:
    """A chain with links of any kind, whose ends `chain[0]` and `chain[-1]` may differ in digit.

    Each elimination clashes with both ends: by sharing a cell, or a digit and a unit or cage.
    Groups are used only if there is no chain without them.
    """
    name = "alternating_chain"
    plain = [*_cell_links(board), *_unit_links(board)]
    done = yield from _Graph(board, plain, _all_rivals).chains(name)
    grouped = _Graph(board, [*plain, *_group_links(board)], _all_rivals)
    yield from grouped.chains(name, done=done)


class _Graph:
    """The nodes that have a strong link, numbered, with their strong and weak neighbours."""

    def __init__(self, board: Board, strong: Iterable[Link], rivals: Callable[..., int]) -> None:
        partners: dict[int, list[int]] = {}
        for first, second in dict.fromkeys(strong):
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
        self.nodes = list(partners)
        numbers = {node: number for number, node in enumerate(self.nodes)}
        live = _all_candidates(board)
        rivals_of = board.masks.remembering(rivals)
        self.rivals = [rivals_of(node) & live for node in self.nodes]
        self.strong = [[numbers[other] for other in partners[node]] for node in self.nodes]
        self.weak = self._weak_neighbours()

    def chains(
        self, name: str, longest: int | None = None, done: int = 0
    ) -> Generator[Step, None, int]:
        """Lengthen the chains from all starts at once, and give those that eliminate something new.

        `done` holds the candidates that have a chain already, and is returned with these added.
        `rounds[n][start]` holds the rivals of every end that n + 1 strong links or fewer reach.
        """
        rounds = [_spread(self.rivals, self.strong)]
        while len(rounds) != longest:
            onward = _spread(_spread(rounds[-1], self.weak), self.strong)
            reached = [near | far for near, far in zip(rounds[0], onward, strict=True)]
            if reached == rounds[-1]:
                break
            for start, rivals in enumerate(self.rivals):
                while (hits := rivals & reached[start]) and (hits := hits & ~done):
                    path = self._trace(start, hits, rounds)
                    yield self._step(name, path)
                    done |= rivals & self.rivals[path[-1]]
            rounds.append(reached)
        return done

    def _weak_neighbours(self) -> list[list[int]]:
        nodes = self.nodes
        singles = {
            node.bit_length() - 1: at for at, node in enumerate(nodes) if not node & node - 1
        }
        groups = [(at, node) for at, node in enumerate(nodes) if node & node - 1]
        linked = sum(nodes[at] for at in singles.values())
        return [
            [singles[bit] for bit in members(rivals & linked)]
            + [at for at, group in groups if group & rivals == group]
            for rivals in self.rivals
        ]

    def _trace(self, start: int, hits: int, rounds: list[list[int]]) -> list[int]:
        path = [start]
        for reached in reversed(rounds):
            onward = [
                (true, false)
                for true in self.strong[path[-1]]
                for false in self.weak[true]
                if reached[false] & hits
            ]
            if not onward:
                break
            path += onward[0]
        return [*path, next(end for end in self.strong[path[-1]] if self.rivals[end] & hits)]

    def _step(self, name: str, path: list[int]) -> Step:
        chain = tuple(_candidates_in(self.nodes[number]) for number in path)
        gone = _candidates_in(self.rivals[path[0]] & self.rivals[path[-1]])
        cells = tuple(dict.fromkeys(cell for node in chain for cell, _ in node))
        digits = tuple(dict.fromkeys(node[0][1] for node in chain))
        return Step(name, (), gone, cells, digits, chain=chain)


def _spread(masks: list[int], neighbours: list[list[int]]) -> list[int]:
    """For each node, the union of its neighbours' masks."""
    unions = []
    for others in neighbours:
        union = 0
        for other in others:
            union |= masks[other]
        unions.append(union)
    return unions
