"""The words, lessons, practice games and drills of a killer's techniques."""

from dataclasses import replace

import pytest

from games.engine.drills import ELIMINATE, drill_position, first_step, step_giving
from games.engine.geometry import Cage, killer
from games.engine.killer.teaching import example_board
from games.engine.techniques import cages, every_step, next_step
from games.engine.techniques.board import Board
from games.learn.words import explain
from solves.models import Attempt
from tests.drills.drilling import act, start

pytestmark = pytest.mark.django_db

each_technique = pytest.mark.parametrize("technique", cages.NAMES)


def why(technique, *some_cages, grid=""):
    geometry = killer(Cage(total, cells) for total, cells in some_cages)
    return explain(
        next(every_step(technique, Board.from_grid(grid.ljust(81, "0"), None, geometry))), geometry
    ).why


def test_a_cages_reason_gives_its_sum_and_its_combinations():
    assert why("cage_combinations", (12, (0, 1, 2)), grid="7") == (
        "This cage adds up to 12. It has 7 so far, so it needs 5 more. Only 1+4 or 2+3 fits."
    )
    assert why("cage_locked", (8, (0, 1, 2))).endswith(
        "1+2+5 or 1+3+4 fits. "
        "So one marked 1 is right, and any 1 that clashes with them all is wrong."
    )


def test_the_rule_of_45_shows_its_working():
    assert why("rule_of_45", (10, (0, 1, 2, 3)), (26, (4, 5, 6, 7)), (14, (8, 17))) == (
        "The digits in row 1 add up to 45. The cages and digits inside make 10+26 = 36. "
        "That leaves 9 for row 1, column 9."
    )
    assert why("rule_of_45", (10, (0, 1, 2, 3)), (37, (4, 5, 6, 7, 8, 17))) == (
        "The digits in row 1 add up to 45. With the cages that stick out, they make 10+37 = 47. "
        "That leaves 2 for row 2, column 9."
    )


@each_technique
def test_a_lesson_draws_every_cage(client, technique):
    page = client.get(f"/learn/{technique}/").text
    sums = page.split('<g class="sums">')[1].split("</g>")[0]
    assert sums.count("<text") == len(example_board(technique).geometry.cages)


@each_technique
def test_a_practice_game_is_a_killer_that_needs_the_technique(client, technique):
    client.post("/start/", {"practice": technique})
    game = Attempt.objects.get().game
    assert (game.variant, game.hardest) == ("killer", technique)
    assert game.level_id in ("easy", "medium")


@each_technique
def test_each_drill_is_a_new_killer_in_which_the_technique_is_the_easiest_step(technique):
    positions = [drill_position(technique, seed) for seed in range(3)]
    assert len({position.geometry for position in positions}) == len(positions)
    assert {next_step(position.board()).technique for position in positions} == {technique}


@each_technique
@pytest.mark.parametrize("right", [True, False])
def test_a_drill_comes_with_its_cages_and_is_judged_by_them(client, monkeypatch, technique, right):
    position = drill_position(technique, 0)
    monkeypatch.setattr("progress.drills.drill_position", lambda *_: position)
    current = start(client, technique)
    assert len(current["drill"]["cages"]) == len(position.geometry.cages)
    kind = current["drill"]["asks_for"]
    step = first_step(position)
    wrong = (
        (cell, digit)
        for cell, digits in enumerate(position.candidates)
        for digit in digits
        if not step_giving(position, kind, cell, digit)
    )
    cell, digit = (step.placements or step.eliminations)[0] if right else next(wrong)
    drill = act(client, current, "answer", {"kind": kind, "cell": cell, "digit": digit}).json()
    assert drill["drill"]["outcome"] == ("right" if right else "wrong")
    assert drill["drill"]["step"]["technique"] == technique


def test_a_sum_that_settles_a_cell_rules_out_its_other_candidates():
    board = example_board("rule_of_45")
    position = replace(
        drill_position("cage_combinations", 0),
        technique="rule_of_45",
        grid=board.grid,
        candidates=tuple(map(board.candidates, range(81))),
        geometry=board.geometry,
    )
    ((cell, placed),) = first_step(position).placements
    digits = position.candidates[cell]
    removable = {digit for digit in digits if step_giving(position, ELIMINATE, cell, digit)}
    assert removable == set(digits) - {placed}
