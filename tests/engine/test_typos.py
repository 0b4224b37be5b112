import random

import pytest

from games.engine.geometry import CLASSIC
from games.engine.solver import count_solutions
from games.engine.typos import clashing_cells, find_typos, suspect_cells
from tests.formats.puzzles import A, B


def changed(grid, cell, digit):
    return grid[:cell] + digit + grid[cell + 1 :]


@pytest.mark.parametrize("seed", range(12))
def test_the_suspects_are_the_givens_whose_change_leaves_one_solution(seed):
    chance = random.Random(seed)
    puzzle = grid = chance.choice([A, B])
    while count_solutions(grid) == 1:
        typo = chance.randrange(81)
        grid = changed(puzzle, typo, chance.choice("123456789"))
    expected = [
        cell
        for cell in range(81)
        if grid[cell] != "0"
        and any(count_solutions(changed(grid, cell, digit)) == 1 for digit in "0123456789")
    ]
    assert typo in expected
    assert suspect_cells(grid) == expected


def test_the_search_stops_when_its_guesses_run_out():
    grid = changed(A, 77, "8")
    assert 77 in suspect_cells(grid)
    assert 77 not in suspect_cells(grid, most_guesses=20)


def test_every_cell_of_a_clash_is_found():
    assert clashing_cells(A) == []
    assert clashing_cells(changed(A, 0, "1")) == [0, 2, 45]


def test_no_digit_is_blamed_for_a_given_that_was_left_out():
    grids = [changed(B, cell, "0") for cell in range(81) if B[cell] != "0"]
    improper = [grid for grid in grids if count_solutions(grid) > 1]
    assert any(map(suspect_cells, improper))
    assert not any(find_typos(grid, CLASSIC).cells for grid in improper)


@pytest.mark.parametrize("step", [-9, -1, 1, 9])
def test_a_digit_one_cell_out_of_place_is_found(step):
    moves = [(cell, cell + step) for cell in range(9, 72) if A[cell] != "0" == A[cell + step]]
    grids = {(to, cell): changed(changed(A, cell, "0"), to, A[cell]) for cell, to in moves}
    unsolvable = {back: grid for back, grid in grids.items() if not count_solutions(grid)}
    assert unsolvable
    for back, grid in unsolvable.items():
        assert back in find_typos(grid, CLASSIC).shifts
