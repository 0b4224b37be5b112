import pickle
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from games.engine import cover, generator, solver
from games.engine.assessment import assess
from games.engine.blanking import blank_out
from games.engine.chance import random_answer, random_jigsaw
from games.engine.errors import BadPuzzle, ImpossibleRules
from games.engine.formats import Entry
from games.engine.generator import generate
from games.engine.geometry import CLASSIC, FIXED, Cage, jigsaw, killer
from games.engine.grader import grade
from games.engine.layouts import check_geometry
from games.engine.levels import LEVELS_OF, RULES_OF, Tier, level_of
from games.engine.solver import count_solutions, solve
from games.engine.typos import clashing_cells, suspect_cells
from tests.engine.judge import described, solutions

WITHOUT_CAGES = ("4x4", "6x6", "diagonal", "jigsaw")
EMPTY = "0" * 81
ROWS_AS_CAGES = [Cage(45, row) for row in CLASSIC.rows]
# Row 1 loses its last cell to the region below, and takes the first cell of row 2 for it.
STEPPED = "1" * 8 + "2" + "1" + "2" * 8 + "".join(digit * 9 for digit in "3456789")
# A layout on which the search goes on for long, with or without a solution to find.
BAFFLING = "111112333112222333411222333444525666444555567488556667488596677888999977889999777"


def changed(variant, level, **changes):
    return [replace(each, **changes) if each.name == level else each for each in RULES_OF[variant]]


def with_digits(digits, grid=EMPTY):
    return "".join(str(digits.get(cell, digit)) for cell, digit in enumerate(grid))


def first_row_cut(*cages):
    return killer([*(Cage(total, cells) for total, cells in cages), *ROWS_AS_CAGES[1:]])


@pytest.mark.parametrize("variant", RULES_OF)
def test_a_variant_has_rules_for_its_levels_and_their_scores_do_not_overlap(variant):
    rules = RULES_OF[variant]
    assert tuple(each.name for each in rules) == LEVELS_OF[variant]
    assert [each.max_score is None for each in rules[:-1]] == [False] * (len(rules) - 1)
    assert all(low.max_score < high.min_score for low, high in pairwise(rules))


@pytest.mark.parametrize(
    ("variant", "level"), [(each, level) for each in WITHOUT_CAGES for level in LEVELS_OF[each]]
)
def test_a_game_has_one_solution_and_grades_as_it_was_made(variant, level):
    game = generate(level, "s", variant=variant)
    found = grade(game.puzzle, game.geometry)
    assert solutions(described(game)) == [game.answer]
    assert (found.score, found.hardest) == (game.score, game.hardest)
    assert found.tier is not None
    assert (game.geometry.variant, level_of(found, RULES_OF[variant])) == (variant, level)


def test_a_seed_gives_the_same_game_of_a_variant_until_the_version_changes():
    games = [generate(LEVELS_OF[each][:3][-1], "pinned", variant=each) for each in WITHOUT_CAGES]
    assert (generator.VERSION, [(game.puzzle[:16], game.score) for game in games]) == (
        2,
        [
            ("2403130000003102", 4),
            ("5000020010050041", 219),
            ("0000350000040000", 889),
            ("0520000807000000", 1006),
        ],
    )


@pytest.mark.parametrize(
    ("variant", "level", "changes"),
    [
        ("4x4", "easy", {"blanks": 10, "symmetry": "rotational"}),
        ("4x4", "easy", {"blanks": None}),
        ("6x6", "medium", {"blanks": 23, "symmetry": "diagonal", "min_score": 50}),
        ("diagonal", "hard", {"blanks": 56, "min_score": 0}),
        ("diagonal", "expert", {"tier": Tier.CHAINS, "symmetry": "rotational", "max_score": None}),
        ("jigsaw", "medium", {"blanks": 55, "symmetry": "mirror", "min_score": 400}),
    ],
)
def test_a_curators_rules_are_met(variant, level, changes):
    rules = changed(variant, level, **changes)
    wanted = next(each for each in rules if each.name == level)
    game = generate(level, "s", rules, variant=variant)
    size, last = game.geometry.size, game.geometry.size - 1
    blanks = {divmod(cell, size) for cell, digit in enumerate(game.puzzle) if digit == "0"}
    images = {
        "none": blanks,
        "rotational": {(last - row, last - column) for row, column in blanks},
        "mirror": {(row, last - column) for row, column in blanks},
        "diagonal": {(column, row) for row, column in blanks},
    }
    assert images[wanted.symmetry] == blanks
    assert wanted.blanks in (None, len(blanks))
    assert wanted.aims_at(game.score)
    assert level_of(grade(game.puzzle, game.geometry), rules) == level


@pytest.mark.parametrize(
    ("variant", "changes", "reason"),
    [
        ("4x4", {"blanks": 13}, "1 to 12 blanks"),
        ("6x6", {"blanks": 19, "symmetry": "mirror"}, "even number of blanks"),
        ("jigsaw", {"blanks": 72}, "reached 72 blanks"),
        ("4x4", {"min_score": 900}, "none was in its range"),
    ],
)
def test_rules_that_a_variant_cannot_meet_are_refused(variant, changes, reason, monkeypatch):
    monkeypatch.setattr(generator, "MAX_WORK", 100)
    with pytest.raises(ImpossibleRules, match=reason):
        generate("easy", "s", changed(variant, "easy", **changes), variant=variant)


def test_a_level_that_a_variant_lacks_and_an_unknown_variant_are_refused():
    with pytest.raises(ValueError, match="no level 'hard'"):
        generate("hard", "s", variant="4x4")
    with pytest.raises(ValueError, match="no variant 'samurai'"):
        generate("easy", "s", variant="samurai")


def test_the_empty_small_grid_has_its_288_solutions():
    assert count_solutions("0" * 16, 1000, FIXED["4x4"]) == 288


@pytest.mark.parametrize("variant", ["6x6", "diagonal"])
def test_counts_agree_with_the_judge_when_a_needed_given_goes(variant):
    geometry, random = FIXED[variant], Random(1)
    puzzle = blank_out(random_answer(random, geometry), None, "none", random, geometry)
    looser = with_digits({puzzle.index(max(puzzle)): 0}, puzzle)
    shape = {"variant": variant, "size": geometry.size, "regions": geometry.regions, "cages": []}
    assert count_solutions(puzzle, 5, geometry) == 1
    assert count_solutions(looser, 5, geometry) == len(solutions(shape | {"puzzle": looser}, 5)) > 1


def test_jigsaws_have_no_square_region_and_share_no_tables():
    random = Random(1)
    made = [random_jigsaw(random) for _ in range(14)]
    assert len({geometry for geometry, _answer in made}) == 14
    covers = [cover.cover_of(geometry) for geometry, _answer in made]
    assert cover.cover_of(made[0][0]) is not covers[0], "Only the latest few are kept."
    for geometry, answer in made:
        check_geometry(geometry)
        for region in geometry.region_units:
            assert {answer[cell] for cell in region} == set("123456789")
            assert len({cell // 9 for cell in region}) * len({cell % 9 for cell in region}) != 9
        assert solve("0" * 9 + answer[9:], geometry) == answer
    assert count_solutions(made[0][1], 2, made[1][0]) == 0


def test_a_geometry_goes_to_another_process_without_its_tables():
    game = generate("easy", "s", variant="jigsaw")
    assert game.geometry.peers
    sent = pickle.dumps(game.geometry)
    assert len(sent) < 250
    graded = assess(Entry(1, game.puzzle, geometry=pickle.loads(sent)))
    assert (graded.answer, graded.grade.score) == (game.answer, game.score)
    assert graded.geometry == game.geometry


@pytest.mark.parametrize(
    ("puzzle", "geometry", "sentence"),
    [
        ("5" + "0" * 15, FIXED["4x4"], "the digit 5, but its digits are 1 to 4"),
        ("0" * 35, FIXED["6x6"], "35 cells, not 36"),
        (with_digits({0: 3, 8: 3}, "0" * 36), FIXED["6x6"], "twice in box 1: 3"),
        (with_digits({8: 3, 72: 3}), FIXED["diagonal"], "twice in diagonal 2: 3"),
        (with_digits({8: 3, 10: 3}), jigsaw(STEPPED), "region at row 1, column 9 has the same"),
        (EMPTY, jigsaw(BAFFLING), "could not decide"),
        (EMPTY, jigsaw(STEPPED[:80]), "80 cells in all"),
        (EMPTY, jigsaw(range(81)), "81 regions, not 9"),
        (EMPTY, jigsaw(STEPPED.replace("2", "1", 1)), "row 1, column 1 has 10 cells"),
        (EMPTY, jigsaw("9" + CLASSIC.regions[1:80] + "1"), "row 1, column 1 is not connected"),
        (EMPTY, killer([*ROWS_AS_CAGES, Cage(3, (1, 10))]), "row 1, column 2 is in a cage twice"),
        (EMPTY, killer(ROWS_AS_CAGES[:8]), "row 9, column 1 is in no cage"),
        (EMPTY, killer([]), "row 1, column 1 is in no cage"),
        (EMPTY, killer([Cage(3, (80, 81))]), "not in the grid"),
        (EMPTY, killer([Cage(405, tuple(range(81)))]), "81 cells, more than 9"),
        (EMPTY, killer([Cage(3, (8, 9))]), "row 1, column 9 is not connected"),
        (EMPTY, killer([Cage(18, (0, 1))]), "cannot make 18: only 3 to 17"),
        (EMPTY, first_row_cut((3, (0, 1)), (41, tuple(range(2, 9)))), "add up to 404, not 405"),
        (
            with_digits({0: 5}),
            first_row_cut((10, (0, 1)), (35, tuple(range(2, 9)))),
            "With its digits, the cage at row 1, column 1 cannot make 10",
        ),
        (
            with_digits({8: 3, 10: 3}),
            killer(Cage(45, region) for region in jigsaw(STEPPED).region_units),
            "cage at row 1, column 9 has the same digit twice: 3",
        ),
        (EMPTY, killer(ROWS_AS_CAGES), "more than one solution"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " in value else "",
)
def test_bad_input_is_refused_with_its_cause(puzzle, geometry, sentence, monkeypatch):
    monkeypatch.setattr(solver, "MAX_GUESSES", 500)
    with pytest.raises(BadPuzzle, match=sentence):
        solve(puzzle, geometry)


def test_a_search_that_runs_out_of_guesses_says_so(monkeypatch):
    monkeypatch.setattr(solver, "MAX_GUESSES", 5)
    with pytest.raises(BadPuzzle, match="could not decide"):
        count_solutions(EMPTY, 2, FIXED["diagonal"])


def test_a_typo_in_a_small_grid_is_found():
    game = generate("easy", "s", variant="6x6")
    first, second = [cell for cell in range(6) if game.puzzle[cell] != "0"][:2]
    mistyped = with_digits({first: game.puzzle[second]}, game.puzzle)
    assert {first, second} <= set(clashing_cells(mistyped, game.geometry))
    assert first in suspect_cells(mistyped, geometry=game.geometry)
