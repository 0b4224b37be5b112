import os
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from games.engine import generator
from games.engine.errors import ImpossibleRules
from games.engine.generator import VERSION, generate, new_seed
from games.engine.grader import grade
from games.engine.levels import DEFAULT_RULES, LEVELS, level_of
from games.engine.solver import count_solutions
from tests.engine.plain_solver import plain_solutions
from tests.engine.positions import NEEDS_TRIAL

EASY, MEDIUM, *HARDER = DEFAULT_RULES
IMAGES = {
    "rotational": lambda row, column: (8 - row, 8 - column),
    "mirror": lambda row, column: (row, 8 - column),
    "diagonal": lambda row, column: (column, row),
}


@pytest.mark.parametrize("rules", DEFAULT_RULES, ids=LEVELS)
def test_a_game_has_one_solution_and_meets_its_rules(rules):
    for seed in "abcde":
        game = generate(rules.name, seed)
        graded = grade(game.puzzle)
        assert plain_solutions(game.puzzle) == [game.answer]
        assert (game.seed, game.level) == (seed, rules.name)
        assert (game.score, game.hardest) == (graded.score, graded.hardest)
        assert level_of(graded) == rules.name
        assert graded.tier == rules.tier
        assert rules.aims_at(game.score)
        assert rules.blanks in (None, game.puzzle.count("0"))


def test_as_many_blanks_as_possible_leaves_no_spare_given():
    puzzle = generate("hard", "minimal").puzzle
    for cell in range(81):
        if puzzle[cell] != "0":
            assert count_solutions(puzzle[:cell] + "0" + puzzle[cell + 1 :]) == 2


@pytest.mark.parametrize("blanks", [44, 45])
@pytest.mark.parametrize(
    ("symmetry", "turn"),
    [
        ("rotational", lambda rows: [row[::-1] for row in rows[::-1]]),
        ("mirror", lambda rows: [row[::-1] for row in rows]),
        ("diagonal", lambda rows: list(zip(*rows, strict=True))),
    ],
)
def test_blanks_follow_the_symmetry(symmetry, turn, blanks):
    game = generate("easy", "s", [replace(EASY, symmetry=symmetry, blanks=blanks), MEDIUM])
    rows = [tuple(digit == "0" for digit in game.puzzle[at : at + 9]) for at in range(0, 81, 9)]
    assert turn(rows) == rows
    assert game.puzzle.count("0") == blanks
    assert plain_solutions(game.puzzle) == [game.answer]


@pytest.mark.parametrize("symmetry", IMAGES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_be_symmetric(level, symmetry):
    game = generate(level, "s", [replace(rules, symmetry=symmetry) for rules in DEFAULT_RULES])
    blanks = {divmod(cell, 9) for cell in range(81) if game.puzzle[cell] == "0"}
    assert {IMAGES[symmetry](*blank) for blank in blanks} == blanks
    assert level_of(grade(game.puzzle)) == level


def test_a_narrow_range_is_met():
    rules = [EASY, replace(MEDIUM, min_score=200, max_score=204), *HARDER]
    assert 200 <= generate("medium", "s", rules).score <= 204


def test_the_top_level_never_deals_a_game_that_needs_guessing(monkeypatch):
    monkeypatch.setattr(generator, "MAX_WORK", 2000)
    monkeypatch.setattr(generator, "blank_out", lambda *_: NEEDS_TRIAL)
    with pytest.raises(ImpossibleRules, match="belong to other levels"):
        generate("master", "s")


def test_every_digit_turns_up_in_every_cell():
    answers = [generate("easy", str(seed)).answer for seed in range(120)]
    assert len(set(answers)) == 120
    assert all(len(set(digits)) == 9 for digits in zip(*answers, strict=True))


def test_new_seeds_are_128_bits_and_differ():
    seeds = {new_seed() for _ in range(20)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 20


def test_a_seed_gives_the_same_game_until_the_version_changes():
    games = [generate(level, "pinned") for level in LEVELS]
    assert (VERSION, [(game.puzzle[:27], game.score) for game in games]) == (
        2,
        [
            ("400200050500170608000060400", 60),
            ("000360570200070000000040029", 369),
            ("008009600000500007000000800", 683),
            ("000000005700640308001000790", 884),
            ("007601000000400018000230040", 5410),
        ],
    )


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_seed_changes_nothing(hash_seed):
    code = "from games.engine.generator import generate; print(generate('master', '数独').puzzle)"
    printed = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.strip() == generate("master", "数独").puzzle


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"blanks": 65}, "1 to 64 blanks"),
        ({"blanks": 0}, "1 to 64 blanks"),
        ({"min_score": 500}, "lowest score is above its highest"),
        ({"ceiling": 140}, "lowest score is above its ceiling"),
        ({"symmetry": "spiral"}, "no symmetry 'spiral'"),
        ({"blanks": 64}, "none of 20 tries reached 64 blanks"),
        ({"blanks": 5}, "belong to other levels"),
        ({"min_score": 9000, "max_score": None}, "none was in its range"),
    ],
)
def test_rules_that_nothing_meets_are_refused_with_the_reason(change, reason, monkeypatch):
    monkeypatch.setattr(generator, "MAX_WORK", 320)
    with pytest.raises(ImpossibleRules, match=reason) as refusal:
        generate("medium", "s", [EASY, replace(MEDIUM, **change), *HARDER])
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="no level 'evil'"):
        generate("evil", "s")
