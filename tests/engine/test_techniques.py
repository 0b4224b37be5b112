from random import Random

import pytest

from games.engine.blanking import blank_out
from games.engine.chance import random_answer
from games.engine.geometry import CLASSIC
from games.engine.techniques import TECHNIQUES, next_step
from games.engine.techniques.board import Board
from tests.engine.plain_solver import plain_solutions
from tests.engine.positions import POSITIONS
from tests.engine.soundness import assert_sound


@pytest.mark.parametrize(
    ("grid", "step"), POSITIONS, ids=[f"{step.technique}{step.variant}" for _, step in POSITIONS]
)
def test_a_technique_finds_its_step(grid, step):
    board = Board.from_grid(grid)
    assert TECHNIQUES[step.technique].find(board) == step
    [answer] = plain_solutions(grid)
    assert_sound(step, board, answer)


def test_every_technique_has_a_position():
    assert {step.technique for _, step in POSITIONS} == set(TECHNIQUES)


def test_a_full_grid_has_no_step():
    assert next_step(Board.from_grid(random_answer(Random(1), CLASSIC))) is None


@pytest.mark.slow
def test_no_technique_is_ever_wrong_whatever_order_they_are_used_in():
    random = Random(1)
    used = set()
    for _ in range(10):
        answer = random_answer(random, CLASSIC)
        puzzle = blank_out(answer, None, "none", random, CLASSIC)
        # Notes that a player has thinned out, but that still hold the answer.
        notes = [{int(digit), *random.sample(range(1, 10), 8)} for digit in answer]
        board = Board.from_grid(puzzle, notes)
        while steps := [step for each in TECHNIQUES.values() if (step := each.find(board))]:
            for step in steps:
                assert_sound(step, board, answer)
                used.add(step.technique)
            board.apply(random.choice(steps))
    assert used >= set(TECHNIQUES) - {"bug_plus_one"}


def test_a_rectangle_in_four_boxes_is_no_unique_rectangle():
    def step_with(corners):
        notes = [(1, 2) if cell in corners else () for cell in range(81)]
        return TECHNIQUES["unique_rectangle"].find(Board.from_grid("0" * 81, notes))

    assert step_with((0, 3, 9)).eliminations == ((12, 1), (12, 2))
    assert step_with((0, 3, 27)) is None
