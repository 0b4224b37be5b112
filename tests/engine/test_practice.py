from dataclasses import replace
from random import Random

import pytest

from games.engine import practice
from games.engine.grader import grade, solving_path
from games.engine.levels import DEFAULT_RULES, level_of
from games.engine.practice import disguise, first_level, listed_puzzles, practice_game
from games.engine.solver import solve
from games.engine.techniques import TECHNIQUES


@pytest.mark.slow
@pytest.mark.parametrize("technique", TECHNIQUES)
def test_a_practice_game_needs_its_technique_and_nothing_harder(technique):
    order = list(TECHNIQUES)
    games = [practice_game(technique, seed) for seed in "abc"]
    assert len({game.puzzle for game in games}) == 3
    for game in games:
        path = solving_path(game.puzzle)
        assert max((step.technique for step in path), key=order.index) == technique
        assert sum(len(step.placements) for step in path) == game.puzzle.count("0")
        graded = grade(game.puzzle)
        assert (game.score, game.hardest) == (graded.score, graded.hardest)
        assert (game.answer, game.level) == (solve(game.puzzle), level_of(graded))


@pytest.mark.slow
@pytest.mark.parametrize("technique", TECHNIQUES)
def test_every_listed_puzzle_still_needs_its_technique(technique):
    assert {grade(puzzle).hardest for puzzle in listed_puzzles()[technique]} == {technique}


@pytest.mark.parametrize("technique", ["pointing", "jellyfish"])
def test_the_same_seed_gives_the_same_game(technique):
    assert practice_game(technique, "7") == practice_game(technique, "7")


def test_the_level_follows_the_rules_given():
    easy, *rest = DEFAULT_RULES
    generous = (replace(easy, tier=TECHNIQUES["x_wing"].tier, ceiling=None), *rest)
    assert practice_game("x_wing", "1").level == first_level("x_wing", DEFAULT_RULES) == "expert"
    assert practice_game("x_wing", "1", generous).level == first_level("x_wing", generous) == "easy"


def test_a_disguise_keeps_the_solution_in_step():
    puzzle = listed_puzzles()["x_wing"][0]
    disguised = disguise(puzzle, Random(1))
    assert disguised != puzzle
    assert solve(disguised) == disguise(solve(puzzle), Random(1))


@pytest.mark.parametrize("name", ["trial", "", "X-Wing"])
def test_only_named_techniques_can_be_practised(name):
    with pytest.raises(ValueError, match="no technique"):
        practice_game(name, "1")


def test_a_stale_list_is_reported_rather_than_dealt(monkeypatch):
    stale = {"jellyfish": listed_puzzles()["hidden_single"][:1]}
    monkeypatch.setattr(practice, "listed_puzzles", lambda: stale)
    with pytest.raises(LookupError, match="out of date"):
        practice_game("jellyfish", "1")
