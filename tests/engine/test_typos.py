import random

import pytest

from games.engine.solver import count_solutions
from games.engine.typos import clashing_cells, suspect_cells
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
