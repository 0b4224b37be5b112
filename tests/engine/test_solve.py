from random import Random

import pytest

from games.engine import cover
from games.engine.chance import random_answer
from games.engine.cover import Cover
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC
from games.engine.grid import PEERS
from games.engine.solver import count_solutions, solve
from tests.engine.plain_solver import SEEN, plain_solutions

MANY = "000000090028050100000007200000000003950400000100080500003700005000004720000009000"
# Found by mutating sparse grids towards those that cost the search the most guesses.
TRAPS = [
    ("103206000000000000000000000400000030000600000900000620008000300500000004000400260", 0),
    ("830960000000000000500004000001020096000000003000000000000000069046000030000030000", 0),
    ("000009000000000000600700000000000000005000000000000000000900100000000000000000000", 2),
    ("000032904090000000000090000230800000040000300000000000320070006400005002000000000", 0),
    ("0" * 81, 2),
]


def with_digits(digits):
    return "".join(digits.get(cell, "0") for cell in range(81))


def mixed_grids(count):
    """Parts of full grids, half of them with one digit changed."""
    random = Random(1)
    for _ in range(count):
        answer = random_answer(random, CLASSIC)
        digits = {cell: answer[cell] for cell in random.sample(range(81), random.randint(32, 48))}
        if random.random() < 0.5:
            digits[random.randrange(81)] = random.choice("123456789")
        yield with_digits(digits)


@pytest.mark.parametrize("patience", [0, cover.PATIENCE])
def test_the_solver_agrees_with_a_plain_one(patience, monkeypatch):
    monkeypatch.setattr(cover, "PATIENCE", patience)
    counts = set()
    for grid in mixed_grids(120):
        expected = plain_solutions(grid, limit=30)
        assert count_solutions(grid, limit=30) == len(expected)
        if len(expected) == 1:
            assert solve(grid) == expected[0]
        counts.add(len(expected))
    assert counts >= {0, 1, 2, 30}


def test_peers_are_the_cells_that_see_each_other():
    assert [list(peers) for peers in PEERS] == SEEN


def test_a_full_grid_is_its_own_answer():
    answer = random_answer(Random(1), CLASSIC)
    assert plain_solutions(answer) == [answer] == [solve(answer)]


def test_counting_stops_at_the_limit():
    assert [count_solutions("0" * 81, limit) for limit in (1, 2, 500)] == [1, 2, 500]


@pytest.mark.parametrize(("grid", "count"), TRAPS)
def test_a_grid_that_traps_simple_searches_takes_few_guesses(grid, count, monkeypatch):
    settle, allowance = Cover.settle, iter(range(20_000))

    def limited(*arguments):
        assert next(allowance, None) is not None, "too many guesses"
        return settle(*arguments)

    monkeypatch.setattr(Cover, "settle", limited)
    assert count_solutions(grid) == count


@pytest.mark.parametrize(
    ("grid", "cause", "details", "words"),
    [
        (MANY, "many_solutions", {}, "more than one solution"),
        (TRAPS[0][0], "no_solution", {}, "no solution"),
        ("0" * 80, "cell_count", {"count": 80}, "80 cells, not 81"),
        ("", "cell_count", {"count": 0}, "0 cells, not 81"),
        ("５" + "0" * 80, "character", {"character": "５"}, "'５', which is not a digit"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(grid, cause, details, words):
    with pytest.raises(BadPuzzle, match=words) as refusal:
        solve(grid)
    assert (refusal.value.cause, refusal.value.details) == (cause, details)


@pytest.mark.parametrize(
    ("cells", "unit", "number"), [((0, 8), "row", 1), ((3, 75), "column", 4), ((60, 80), "box", 9)]
)
def test_a_clash_is_named_by_its_unit_and_digit(cells, unit, number):
    grid = with_digits(dict.fromkeys(cells, "7"))
    assert count_solutions(grid) == 0
    with pytest.raises(BadPuzzle, match=f"the same digit twice in {unit} {number}") as refusal:
        solve(grid)
    assert refusal.value.cause == "clash"
    assert refusal.value.details == {"unit": unit, "number": number, "digit": 7}
