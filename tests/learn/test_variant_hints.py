import re
from random import Random

import pytest

from games.engine.generator import generate
from games.engine.geometry import FIXED
from games.engine.techniques import every_step
from games.engine.techniques.board import Board as Position
from games.engine.techniques.step import Step
from games.learn.names import cell_name, unit_name, units_name
from solves.board import Board
from solves.hints import hint_for

HARDEST = {
    "4x4": "easy",
    "6x6": "hard",
    "diagonal": "expert",
    "jigsaw": "expert",
    "killer": "hard",
}


def assert_true(hint, grid, geometry):
    """Each step can be found afresh from the digits and the steps listed before it."""
    position = Position.from_grid(grid, geometry=geometry)
    for step in (*hint.rests_on, hint):
        found = list(every_step(step.technique, position))
        follows = {move for one in found for move in one.placements + one.eliminations}
        assert follows >= {*step.placements, *step.eliminations}, step
        for mark in step.drawing.marks:
            if mark.kind == "ruling":
                assert grid[mark.cell] == str(mark.digit)
            else:
                assert mark.digit in position.candidates(mark.cell), step
        position.apply(Step("", (), step.eliminations, (), ()))


@pytest.mark.parametrize("variant", HARDEST)
def test_true_hints_alone_solve_a_variant_whatever_part_of_the_notes_is_written(variant):
    game, random = generate(HARDEST[variant], "1", variant=variant), Random(1)
    geometry, board, said = game.geometry, Board(game.puzzle), ""
    blanks = [cell for cell in geometry.cells if game.puzzle[cell] == "0"]
    for cell in random.sample(blanks, len(blanks) // 2):
        # Notes that people write in part may lack the answer.
        board.apply({"cell": cell, "notes": random.sample(range(1, geometry.size + 1), 3)})
    for _hint in range(600):
        if str(board) == game.answer:
            break
        hint = hint_for(board, game.answer, geometry)
        assert hint.kind == "step"
        assert_true(hint, str(board), geometry)
        said += " ".join(stage.text for stage in hint.stages)
        board.apply({"changes": hint.changes})
    assert str(board) == game.answer
    assert max(map(int, re.findall(r"(?:row |column |R|C)(\d)", said))) <= geometry.size
    assert ("box" in said) == (variant != "jigsaw")
    assert ("region" in said) == (variant == "jigsaw")
    assert ("diagonal" in said) == (variant == "diagonal")
    assert ("cage" in said) == (variant == "killer")


def test_cells_and_units_are_named_by_their_geometry():
    assert cell_name(7, FIXED["6x6"]) == "row 2, column 2"
    assert units_name([12, 13], FIXED["6x6"]) == "the top left box and the top right box"
    assert unit_name(15, FIXED["6x6"]) == "the middle right box"
    assert unit_name(10, FIXED["4x4"]) == "the bottom left box"
    assert unit_name(28, FIXED["diagonal"]) == "the diagonal from the top right"


def test_erasing_a_wrong_digit_brings_back_the_note_that_it_cleared_on_its_diagonal():
    game = generate("master", "1", variant="diagonal")
    blanks = [cell for cell in game.geometry.diagonals[0] if game.puzzle[cell] == "0"]
    wrong, far = blanks[0], blanks[-1]
    digit = int(game.answer[far])
    cleared = [{"cell": wrong, "digit": digit}, {"cell": far, "notes": []}]
    board = Board(game.puzzle, [{"cell": far, "notes": [digit]}, {"changes": cleared}])
    hint = hint_for(board, game.answer, game.geometry)
    assert hint.changes == [{"cell": wrong, "digit": 0}, {"cell": far, "notes": [digit]}]
