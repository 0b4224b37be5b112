"""Checks that a technique's step keeps the answer."""


def assert_sound(step, board, answer):
    assert step.placements or step.eliminations
    for cell, digit in step.placements + step.eliminations:
        assert digit in board.candidates(cell), step
        assert (answer[cell] == str(digit)) == ((cell, digit) in step.placements), step
