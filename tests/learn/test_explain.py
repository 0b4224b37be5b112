import re
from functools import cache

import pytest
from django.utils import translation

from games.engine.geometry import CLASSIC
from games.engine.grader import solving_path
from games.engine.practice import listed_puzzles
from games.engine.techniques import TECHNIQUES
from games.engine.techniques.step import Step
from games.learn.names import cell_name, technique_name, unit_name
from games.learn.words import explain, inferences

CORNERS = (0, 1, 27, 28)


@cache
def steps_of(technique):
    paths = map(solving_path, listed_puzzles()[technique])
    return [step for path in paths for step in path if step.technique == technique]


def removals_in(move):
    found = set()
    for clause in move.split(";"):
        digits, cells = clause.split(" in ")
        for row, column in re.findall(r"R(\d)C(\d)", cells):
            cell = 9 * int(row) + int(column) - 10
            found |= {(cell, int(digit)) for digit in re.findall(r"\d", digits)}
    return found


def test_cells_and_units_are_counted_from_one():
    assert cell_name(33, CLASSIC) == "row 4, column 7"
    assert [unit_name(unit, CLASSIC) for unit in (0, 17, 22)] == [
        "row 1",
        "column 9",
        "the centre box",
    ]


def test_every_technique_and_trial_has_a_name_of_its_own():
    assert len({technique_name(name) for name in [*TECHNIQUES, "trial"]}) == len(TECHNIQUES) + 1


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("technique", TECHNIQUES)
def test_the_first_stage_leads_to_the_pattern_without_giving_it_away(technique, language):
    with translation.override(language):
        for step in steps_of(technique):
            words = explain(step)
            assert set(words.area) & set(step.cells)
            assert 9 <= len(words.area) <= 36
            assert technique_name(technique) not in words.where
            assert not re.search(r"R\dC\d", words.where)
            assert str(step.digits[0]) in words.why


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_the_last_stage_says_exactly_the_move(technique):
    for step in steps_of(technique):
        move = explain(step).move
        if step.placements:
            ((cell, digit),) = step.placements
            assert move == f"Put {digit} in {cell_name(cell, CLASSIC)}."
        else:
            assert removals_in(move) == set(step.eliminations)


def test_a_fish_tells_its_base_lines_from_its_cover_lines():
    words = explain(Step("x_wing", (), ((20, 7),), (11, 15, 38, 42), (7,), (1, 4, 11, 15)))
    assert words.where == "Look at where 7 can go, starting with rows 2 and 5."
    assert words.why.startswith("In rows 2 and 5, each 7 must go in")
    assert "gives columns 3 and 7 their 7s" in words.why


@pytest.mark.parametrize(
    ("variant", "cells", "digits", "phrase"),
    [
        ("type_1", CORNERS, (1, 2), "Only R4C2 can be something else"),
        ("type_2", CORNERS, (1, 2, 5), "R4C1 or R4C2 is 5"),
        ("type_3", (*CORNERS, 35), (1, 2, 5, 6), "With R4C9, it uses up 5 and 6 in row 4"),
        ("type_4", CORNERS, (2, 1), "In row 4, the 2 must be in R4C1 or R4C2. If the other were 1"),
    ],
)
def test_each_unique_rectangle_has_its_own_argument(variant, cells, digits, phrase):
    step = Step("unique_rectangle", (), ((28, 1),), cells, digits, (3,), variant=variant)
    assert phrase in explain(step).why


@pytest.mark.parametrize(("variant", "phrase"), [("wrap", "row 1 twice"), ("trap", "both groups")])
def test_colouring_names_both_groups(variant, phrase):
    colours = ((0, 4), (9,))
    step = Step("simple_colouring", (), ((0, 3),), (0, 4, 9), (3,), (0,), (), variant, colours)
    assert "R1C1 and R1C5, or else in R2C1" in explain(step).why
    assert phrase in explain(step).why


def test_a_chain_is_followed_through_its_groups():
    chain = (((0, 4),), ((7, 4), (8, 4)), ((26, 4),), ((26, 9),))
    step = Step("alternating_chain", (), ((0, 9),), (0, 7, 8, 26), (4, 9), chain=chain)
    assert explain(step).why.startswith("If R1C1 is not 4, then R1C8/R1C9 is 4 and R3C9 is 9.")
    assert inferences(step, CLASSIC) == [
        "If R1C1 is not 4, then R1C8/R1C9 is 4.",
        "If R1C8/R1C9 is 4, then R3C9 is not 4.",
        "If R3C9 is not 4, then R3C9 is 9.",
    ]
