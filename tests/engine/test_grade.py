from dataclasses import replace

import pytest

from games.engine.errors import BadPuzzle
from games.engine.generator import generate
from games.engine.grader import grade, outline, solving_path
from games.engine.levels import DEFAULT_RULES, LEVELS, Grade, Tier, level_of
from games.engine.techniques import TECHNIQUES
from games.engine.techniques.board import Board
from tests.engine.positions import NEEDS_TRIAL

FEW_GIVENS = "307100502000000103002005040004069000001000090020000000000070060080002000053090000"


def test_few_givens_do_not_make_a_puzzle_hard():
    graded = grade(FEW_GIVENS)
    assert graded.tier == Tier.SINGLES
    assert level_of(graded) == "medium"


def test_a_step_costs_the_blanks_divided_by_the_moves_on_offer():
    answer = generate("easy", "a").answer
    # With n blanks in one row, each is a single in its box, row, column and cell.
    expected = sum(n / (n + 0.5 * 2 * n + 0.25 * n + 0.5) for n in range(1, 10))
    assert grade("0" * 9 + answer[9:]) == Grade(round(expected), "hidden_single", Tier.SINGLES)


def test_a_full_grid_costs_nothing():
    assert grade(generate("easy", "a").answer).score == 0


def test_some_puzzles_need_a_naked_single_and_some_do_not():
    hardest = {generate("medium", str(seed)).hardest for seed in range(30)}
    assert hardest == {"hidden_single", "naked_single"}


def test_a_puzzle_beyond_the_techniques_needs_trial_and_grades_as_the_top_level():
    graded = grade(NEEDS_TRIAL)
    left = NEEDS_TRIAL.count("0") - sum(len(step.placements) for step in solving_path(NEEDS_TRIAL))
    assert left > 0
    assert graded.score == 10_000 + 200 * left
    assert (graded.hardest, graded.tier) == ("trial", None)
    assert level_of(graded) == LEVELS[-1]


@pytest.mark.parametrize("level", LEVELS)
def test_the_solving_path_reaches_the_answer_and_agrees_with_the_grade(level):
    for seed in "abcd":
        game = generate(level, seed)
        path, board = solving_path(game.puzzle), Board.from_grid(game.puzzle)
        for step in path:
            board.apply(step)
        assert board.grid == game.answer
        assert max((step.technique for step in path), key=list(TECHNIQUES).index) == game.hardest
        harder = [step for step in path if TECHNIQUES[step.technique].tier > Tier.SINGLES]
        assert harder == outline(game.puzzle).steps


def test_a_grade_is_repeatable():
    assert len({grade(FEW_GIVENS) for _ in range(5)}) == 1


@pytest.mark.parametrize("judge", [grade, solving_path])
def test_a_puzzle_without_exactly_one_solution_has_no_grade_or_path(judge):
    with pytest.raises(BadPuzzle, match="more than one solution"):
        judge("0" * 81)


@pytest.mark.parametrize(
    ("score", "tier", "level"),
    [
        (100, Tier.SINGLES, "easy"),
        (101, Tier.SINGLES, "medium"),
        (9000, Tier.SINGLES, "medium"),
        (10, Tier.SUBSETS, "hard"),
        (10, Tier.PATTERNS, "expert"),
        (10, Tier.CHAINS, LEVELS[-1]),
    ],
)
def test_the_level_is_the_lowest_whose_techniques_and_ceiling_allow_it(score, tier, level):
    rules = [replace(DEFAULT_RULES[0], ceiling=100), *DEFAULT_RULES[1:]]
    assert level_of(Grade(score, "any", tier), rules) == level
