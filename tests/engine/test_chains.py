from itertools import pairwise, product

import pytest

from games.engine.generator import generate
from games.engine.geometry import CLASSIC
from games.engine.grader import solving_path
from games.engine.grid import PEERS
from games.engine.techniques.board import Board
from tests.engine.positions import NEEDS_GROUPS


def clash(one, other):
    return one != other and (
        one[0] == other[0] or (one[1] == other[1] and one[0] in PEERS[other[0]])
    )


def constraints(board):
    """The sets of candidates of which exactly one is true."""
    cells = [{(cell, digit) for digit in board.candidates(cell)} for cell in range(81)]
    return cells + [
        {(cell, digit) for cell in unit if digit in board.candidates(cell)}
        for unit, digit in product(CLASSIC.units, range(1, 10))
    ]


def chain_steps(puzzle):
    board = Board.from_grid(puzzle)
    for step in solving_path(puzzle):
        if step.chain:
            yield board, step
        board.apply(step)


def fewest_strong_links(board):
    """By a plain search from each candidate in turn, without groups."""
    live = set().union(*constraints(board))
    rivals = {one: {other for other in live if clash(one, other)} for one in live}
    strong = {one: set() for one in live}
    for one, other in (pair for pair in constraints(board) if len(pair) == 2):
        strong[one].add(other)
        strong[other].add(one)
    false = {start: {start} for start in live}
    for length in range(1, len(live)):
        for start in live:
            false[start] = {c for a in false[start] for b in strong[a] for c in rivals[b]}
            if false[start] & rivals[start]:
                return length
    return None


@pytest.mark.parametrize("seed", "abc")
def test_a_chain_alternates_and_its_ends_clash_with_what_it_eliminates(seed):
    check_chains(generate("master", seed).puzzle)


def test_groups_are_used_where_nothing_else_works():
    assert any(len(node) > 1 for step in check_chains(NEEDS_GROUPS) for node in step.chain)


def check_chains(puzzle):
    steps = []
    for board, step in chain_steps(puzzle):
        links = list(pairwise(step.chain))
        assert len(links) % 2 == 1
        assert len(set(step.chain)) == len(step.chain)
        assert all({*one, *other} in constraints(board) for one, other in links[::2])
        assert all(clash(a, b) for one, other in links[1::2] for a, b in product(one, other))
        ends = step.chain[0] + step.chain[-1]
        assert all(clash(end, gone) for end, gone in product(ends, step.eliminations))
        steps.append(step)
    assert steps
    return steps


def test_an_alternating_chain_is_as_short_as_possible():
    lengths = [
        (len(step.chain) // 2, fewest_strong_links(board))
        for seed in "abc"
        for board, step in chain_steps(generate("master", seed).puzzle)
        if step.technique == "alternating_chain" and all(len(node) == 1 for node in step.chain)
    ]
    assert lengths
    assert all(found == fewest for found, fewest in lengths)
