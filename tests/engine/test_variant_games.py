import pytest

from games.engine.generator import PATIENCE, generate
from games.engine.grader import solving_path
from games.engine.levels import LEVELS_OF
from tests.engine.judge import described, solutions, wrong_steps

KINDS = [(variant, level) for variant, levels in LEVELS_OF.items() for level in levels]
# The judge knows no rule of 45, and takes a minute over some killers. These take under a second.
QUICK_SEEDS = {("killer", "medium"): ["7", "16"], ("killer", "hard"): ["6"]}
GAMES = [(*kind, seed) for kind in KINDS for seed in QUICK_SEEDS.get(kind, ["one", "two"])]


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "level", "seed"), GAMES)
def test_an_independent_judge_finds_just_the_answer_and_no_wrong_step(variant, level, seed):
    game = generate(level, seed, patience=PATIENCE, variant=variant)
    assert solutions(described(game)) == [game.answer]
    path = solving_path(game.puzzle, game.geometry)
    assert not wrong_steps(path, game.answer)
    assert sum(len(step.placements) for step in path) == game.puzzle.count("0")


def test_the_judge_can_find_many_solutions_and_none():
    empty = {"variant": "4x4", "size": 4, "regions": "1122112233443344", "cages": []}
    empty["puzzle"] = "0" * 16
    assert len(solutions(empty, limit=1000)) == 288
    assert len(solutions(empty | {"variant": "diagonal"}, limit=1000)) == 48
    assert len(solutions(empty | {"cages": [{"sum": 3, "cells": [0, 1]}]}, limit=1000)) == 48
    assert not solutions(empty | {"puzzle": "11" + "0" * 14})
