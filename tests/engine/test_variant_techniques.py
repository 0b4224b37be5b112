from random import Random

import pytest

from games.engine.generator import generate
from games.engine.geometry import CLASSIC, FIXED, Cage, killer
from games.engine.order import judge_order
from games.engine.techniques import TECHNIQUES, every_step, next_step, techniques_for
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step
from tests.engine.soundness import assert_sound

DIAGONAL = FIXED["diagonal"]
EMPTY = "0" * 81


def noted(geometry, notes):
    return Board.from_grid(EMPTY, [notes.get(cell, ()) for cell in range(81)], geometry)


@pytest.mark.parametrize(
    ("variant", "level", "fewest_used"),
    [
        ("4x4", "easy", 2),
        ("6x6", "hard", 12),
        ("diagonal", "master", 18),
        ("jigsaw", "master", 18),
        ("killer", "hard", 18),
    ],
)
def test_no_step_of_any_technique_is_wrong_in_a_variant(variant, level, fewest_used):
    used = set()
    for seed in "12":
        game = generate(level, seed, variant=variant)
        names = dict.fromkeys(each.name for each in techniques_for(game.geometry))
        board, turn = Board.from_grid(game.puzzle, geometry=game.geometry), 0
        while board.state:
            for name in names if turn % 6 == 0 else ():
                for step in every_step(name, board):
                    assert_sound(step, board, game.answer)
                    used.add(name)
            board.apply(next_step(board))
            turn += 1
        assert board.grid == game.answer
    assert len(used) >= fewest_used


def test_a_rectangle_is_unique_only_if_its_diagonal_or_cages_allow_the_swap():
    find = TECHNIQUES["unique_rectangle"].find
    on_a_diagonal = dict.fromkeys((0, 3, 9), (1, 2))
    off_the_diagonals = dict.fromkeys((2, 3, 11), (1, 2))
    assert find(noted(CLASSIC, on_a_diagonal))
    assert find(noted(DIAGONAL, on_a_diagonal)) is None
    assert find(noted(DIAGONAL, off_the_diagonals)).eliminations == ((12, 1), (12, 2))
    assert find(noted(killer([Cage(3, (2, 3))]), off_the_diagonals)) is None


def test_a_box_points_along_a_diagonal():
    notes = dict.fromkeys((1, 2, 9, 11, 18, 19, 20), range(2, 10))
    step = TECHNIQUES["pointing"].find(noted(DIAGONAL, notes))
    assert step.units == (18, 27)
    assert step.eliminations == tuple((cell, 1) for cell in range(30, 81, 10))
    assert TECHNIQUES["pointing"].find(noted(CLASSIC, notes)) is None


def test_what_a_chain_sees_in_one_geometry_is_not_kept_for_the_next():
    # R1C1 and R5C5 see each other only along the diagonal.
    notes = {3: (1, 2), 0: (2, 3), 40: (3, 1)}
    find = TECHNIQUES["xy_chain"].find
    found = [bool(find(noted(geometry, notes))) for geometry in (DIAGONAL, CLASSIC, DIAGONAL)]
    assert found == [True, False, True]


def test_a_digit_leaves_its_cage_but_a_cage_gives_no_hidden_single():
    geometry = killer([Cage(12, (20, 21, 30))])
    board = Board.from_grid(EMPTY, geometry=geometry)
    board.apply(Step("", ((20, 5),), (), (), ()))
    assert 5 not in board.candidates(30)
    assert board.state == Board.from_grid(board.grid, geometry=geometry).state
    assert TECHNIQUES["hidden_single"].find(noted(geometry, {20: (1, 2), 21: (1, 2)})) is None


def honest_order(game, random):
    """Takes any step of the easier techniques, and writes a digit as soon as one shows."""
    board, order = Board.from_grid(game.puzzle, geometry=game.geometry), []
    names = ("hidden_single", "naked_single", "cage_combinations", "cage_locked")
    while board.state:
        steps = [step for name in names for step in every_step(name, board)]
        placing = [step for step in steps if step.placements]
        step = random.choice(placing or steps or [next_step(board)])
        order += [[cell] for cell, _digit in step.placements]
        board.apply(step)
    return order


@pytest.mark.parametrize("variant", ["diagonal", "jigsaw", "killer"])
def test_a_solve_by_logic_scores_high_and_a_copy_low(variant):
    game = generate("hard", "1", variant=variant)
    honest = honest_order(game, Random(1))
    assert judge_order(game.puzzle, game.answer, honest, game.geometry).score > 0.9
    copied = Random(1).sample(honest, len(honest))
    assert judge_order(game.puzzle, game.answer, copied, game.geometry).score < 0.4
