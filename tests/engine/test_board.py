import pytest

from games.engine.errors import BadPuzzle
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

GRID = "1234" + "0" * 77


def test_candidates_are_what_the_digits_leave():
    board = Board.from_grid(GRID)
    assert board.candidates(0) == ()
    assert board.candidates(8) == (5, 6, 7, 8, 9)
    assert board.candidates(9) == (4, 5, 6, 7, 8, 9)


def test_notes_narrow_a_cell_but_add_nothing():
    notes = [()] * 81
    notes[8] = (1, 5, 6)
    board = Board.from_grid(GRID, notes)
    assert board.candidates(8) == (5, 6)
    assert board.candidates(7) == (5, 6, 7, 8, 9)


def test_a_step_places_and_eliminates():
    board = Board.from_grid(GRID)
    assert board.candidates(8) == (5, 6, 7, 8, 9)
    board.apply(Step("any", ((4, 5),), ((8, 9),), (), ()))
    assert board.grid == "12345" + "0" * 76
    assert board.candidates(8) == (6, 7, 8)


def test_a_board_needs_81_digits():
    with pytest.raises(BadPuzzle, match="4 cells"):
        Board.from_grid("1234")
