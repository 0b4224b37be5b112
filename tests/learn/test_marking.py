"""The marks and links that lessons and hints share."""

import pytest

from games.engine.geometry import CLASSIC
from games.engine.grid import PEERS
from games.engine.hint import Deduction
from games.engine.techniques import TECHNIQUES
from games.learn.catalogue import worked_example
from games.learn.marking import drawing_of
from solves.hints import staged_step


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_a_drawing_is_true_of_its_position_and_explains_its_marks(technique):
    _puzzle, _grid, candidates, step = worked_example(technique)
    drawing = drawing_of(step, candidates, CLASSIC)
    marks = {(mark.cell, mark.digit): mark.kind for mark in drawing.marks}
    assert all(digit in candidates[cell] for cell, digit in [*marks, *drawing.candidates])
    assert {each for each in marks if marks[each] == "removed"} == {*step.eliminations}
    assert {each for each in marks if marks[each] == "placed"} == {*step.placements}
    assert {*step.eliminations} <= {*drawing.candidates}
    kinds = {each.kind for each in [*drawing.marks, *drawing.links]}
    assert {each.kind for each in drawing.legend} - {"start"} == kinds

    grouped = any(len(node) > 1 for node in step.chain)
    for link in drawing.links:
        (one, digit), (other, other_digit) = link.start, link.end
        assert {link.start, link.end} <= marks.keys()
        assert one == other or (digit == other_digit and other in PEERS[one])
        if link.kind == "strong" and one == other:
            assert {*candidates[one]} == {digit, other_digit}
        elif link.kind == "strong" and not grouped:
            places = [
                {cell for cell in unit if digit in candidates[cell]} for unit in CLASSIC.units
            ]
            assert {one, other} in places


@pytest.mark.parametrize("technique", ["hidden_single", "naked_single"])
def test_the_digits_marked_for_a_single_are_enough_to_force_it(technique):
    _puzzle, grid, candidates, step = worked_example(technique)
    drawing = staged_step(Deduction(step, list(candidates)), grid, CLASSIC).drawing
    ruling = [mark for mark in drawing.marks if mark.kind == "ruling"]
    assert all(grid[mark.cell] == str(mark.digit) for mark in ruling)
    cell, digit = step.placements[0]
    if technique == "naked_single":
        choices = {(cell, other) for other in range(1, 10)}
    else:
        choices = {(other, digit) for other in CLASSIC.units[step.units[0]] if grid[other] == "0"}
    ruled_out = {(peer, mark.digit) for mark in ruling for peer in PEERS[mark.cell]}
    assert choices - ruled_out == {(cell, digit)}
