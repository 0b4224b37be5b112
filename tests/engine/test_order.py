import pytest

from games.engine import order
from games.engine.generator import generate
from games.engine.geometry import CLASSIC
from games.engine.grader import solving_path
from games.engine.order import judge_order, single_cells
from games.engine.solver import solve
from games.engine.techniques.board import Board

NEEDS_GUESSING = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


def path_of(puzzle):
    return [cell for step in solving_path(puzzle) for cell, _digit in step.placements]


@pytest.mark.parametrize("level", ["medium", "hard", "expert", "master"])
def test_the_engines_own_path_has_no_leap(level):
    game = generate(level, "order")
    judged = judge_order(
        game.puzzle, game.answer, [[cell] for cell in path_of(game.puzzle)], CLASSIC
    )
    assert (judged.score, judged.leaps) == (1, [])


def test_the_singles_are_those_that_the_candidates_show():
    board = Board.from_grid(generate("medium", "order").puzzle)
    naked = {cell for cell in range(81) if len(board.candidates(cell)) == 1}
    places = [
        [cell for cell in unit if digit in board.candidates(cell)]
        for unit in CLASSIC.units
        for digit in range(1, 10)
    ]
    hidden = {cells[0] for cells in places if len(cells) == 1}
    assert single_cells(board.state) == naked | hidden != set()


def test_a_logical_order_in_one_turn_is_no_better_than_chance():
    game = generate("hard", "order")
    assert judge_order(
        game.puzzle, game.answer, [path_of(game.puzzle)], CLASSIC
    ).score == pytest.approx(0)


def test_a_few_digits_give_no_score():
    game = generate("hard", "order")
    assert judge_order(game.puzzle, game.answer, [path_of(game.puzzle)[-3:]], CLASSIC).score is None


def test_a_forced_guess_is_no_leap_and_fruitless_searches_are_bounded(monkeypatch):
    found, search = [], order.next_step
    monkeypatch.setattr(order, "MAX_FRUITLESS_SEARCHES", 1)
    monkeypatch.setattr(order, "next_step", lambda *args: found.append(search(*args)) or found[-1])
    turns = [[cell] for cell, given in enumerate(NEEDS_GUESSING) if given == "0"]
    judged = judge_order(NEEDS_GUESSING, solve(NEEDS_GUESSING), turns, CLASSIC)
    assert turns[0][0] not in judged.leaps
    assert found.count(None) == 1
