"""A killer's sums, techniques, generator and solver."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from games.engine.chance import random_answer
from games.engine.errors import BadPuzzle, ImpossibleRules
from games.engine.generator import generate
from games.engine.geometry import CLASSIC, Cage, killer
from games.engine.grader import grade, solving_path
from games.engine.killer import solving
from games.engine.killer.grading import TIER_COSTS, top_score
from games.engine.killer.making import Cutting
from games.engine.killer.sums import DIGITS_IN, combinations_in, fit, fit_different
from games.engine.levels import LEVELS_OF, RULES_OF, Tier, level_of
from games.engine.solver import count_solutions, solve
from games.engine.techniques import cages, techniques_for
from games.engine.techniques.board import Board
from tests.engine import judge

LEVELS = LEVELS_OF["killer"]
EASY, *HARDER = RULES_OF["killer"]
EMPTY = "0" * 81


@cache
def game_and_path(level, seed):
    game = generate(level, seed, variant="killer")
    return game, solving_path(game.puzzle, game.geometry)


def cage_steps():
    for level, seed in product(LEVELS, "ab"):
        game, path = game_and_path(level, seed)
        board = Board.from_grid(game.puzzle, None, game.geometry)
        for step in path:
            if step.technique in cages.NAMES:
                yield game, board, step
            board.apply(step)


@pytest.mark.parametrize("different", [True, False])
def test_fitting_a_sum_keeps_what_trying_every_filling_keeps(different):
    random = Random(1)
    for _ in range(200):
        options = tuple(random.randrange(1, 512) for _ in range(random.randint(1, 4)))
        total = random.randint(-2, 9 * len(options))
        fillings = [
            digits
            for digits in product(*(DIGITS_IN[each] for each in options))
            if sum(digits) == total and (not different or len(set(digits)) == len(digits))
        ]
        kept = [set(DIGITS_IN[each]) for each in fit(options, total, different)]
        assert kept == [{digits[at] for digits in fillings} for at in range(len(options))]
        if different:
            listed = combinations_in(fit_different(options, total)[1])
            assert set(listed) == {tuple(sorted(digits)) for digits in fillings}


@pytest.mark.parametrize(("level", "seed"), list(product(LEVELS, "ab")))
def test_named_steps_solve_a_generated_killer_rightly_and_agree_with_its_grade(level, seed):
    game, path = game_and_path(level, seed)
    assert judge.wrong_steps(path, game.answer) == []
    assert sum(len(step.placements) for step in path) == game.puzzle.count("0")
    assert solve(game.puzzle, game.geometry) == game.answer
    graded = grade(game.puzzle, game.geometry)
    assert (graded.score, graded.hardest) == (game.score, game.hardest)
    assert level_of(graded, RULES_OF["killer"]) == level
    assert TIER_COSTS[graded.tier] <= game.score <= top_score(graded.tier)
    assert game.hardest in {step.technique for step in path}
    assert generate(level, seed, variant="killer") == game


@pytest.mark.parametrize("level", LEVELS)
def test_a_hint_never_needs_a_tier_above_the_level(level):
    game, path = game_and_path(level, "a")
    board = Board.from_grid(game.puzzle, None, game.geometry)
    tiers = set()
    for step in path:
        tiers.add(next(each.tier for each in techniques_for(game.geometry) if each.find(board)))
        board.apply(step)
    assert max(tiers) == RULES_OF["killer"][LEVELS.index(level)].tier


def test_a_steps_working_adds_up():
    seen = set()
    for game, _board, step in cage_steps():
        seen.add((step.technique, step.variant))
        digits = sorted(int(game.answer[cell]) for cell in step.cells)
        assert sum(digits) == step.total
        assert not step.combinations or tuple(digits) in step.combinations
        if step.technique == "rule_of_45":
            over = sum(step.terms) - 45 * len(step.units)
            assert step.total == (over if step.variant == "outies" else -over)
    assert len(seen) == len(cages.NAMES) + 1


def test_a_step_holds_on_its_own_board_and_not_always_on_one_with_more_candidates():
    verdicts = set()
    for game, board, step in cage_steps():
        assert cages.holds(step, board)
        verdicts.add(cages.holds(step, Board.from_grid(board.grid, None, game.geometry)))
    assert verdicts == {True, False}


@pytest.mark.parametrize("blanks", [60, 71])
def test_the_rules_set_the_number_and_the_symmetry_of_the_givens(blanks):
    rules = (replace(EASY, blanks=blanks, symmetry="rotational"), *HARDER)
    given = [digit != "0" for digit in generate("easy", "a", rules, 1, "killer").puzzle]
    assert (given.count(False), given) == (blanks, given[::-1])


def test_the_rules_set_the_range_of_scores():
    rules = (replace(EASY, min_score=170, max_score=200), *HARDER)
    assert 170 <= generate("easy", "a", rules, 1, "killer").score <= 200


def test_rules_that_no_killer_meets_are_refused():
    rules = (replace(EASY, blanks=5, min_score=top_score(Tier.SINGLES)), *HARDER)
    with pytest.raises(ImpossibleRules):
        generate("easy", "a", rules, 1, "killer")


def test_the_solver_counts_as_the_judge_does():
    random, counts = Random(2), set()
    for _ in range(12):
        answer = random_answer(random, CLASSIC)
        cutting = Cutting(answer, random)
        if not cutting.grow((3, 4)):
            continue
        first, second, *rest = cutting.geometry().cages
        shift = random.choice((0, 0, 0, 1))
        moved = (first._replace(sum=first.sum + shift), second._replace(sum=second.sum - shift))
        geometry = killer([*moved, *rest])
        puzzle = EMPTY[:45] + answer[45:]
        game = replace(game_and_path("easy", "a")[0], puzzle=puzzle, geometry=geometry)
        found = solving.solutions(puzzle, geometry, 50)
        assert sorted(found) == sorted(judge.solutions(judge.described(game), 50))
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}


def test_cages_that_say_nothing_leave_many_solutions():
    assert count_solutions(EMPTY, 2, killer(Cage(45, row) for row in CLASSIC.rows)) == 2


def test_a_search_that_takes_too_much_work_is_refused(monkeypatch):
    game, _path = game_and_path("hard", "a")
    monkeypatch.setattr(solving, "MAX_WORK", 1000)
    with pytest.raises(BadPuzzle) as refusal:
        solve(game.puzzle, game.geometry)
    assert refusal.value.cause == "undecided"
