from games.engine.photos.mending import mend
from tests.formats.puzzles import A

# Two givens of the second row are each read as a third.
FIRST, SECOND, THIRD = [cell for cell in range(9, 18) if A[cell] != "0"][:3]
MISREAD = "".join(A[THIRD if cell in (FIRST, SECOND) else cell] for cell in range(81))


def costs(first, second):
    table = [[0 if str(digit) == read else 20 for digit in range(10)] for read in MISREAD]
    table[FIRST][int(A[FIRST])], table[SECOND][int(A[SECOND])] = first, second
    return table


def test_likely_changes_are_combined():
    assert mend(MISREAD, costs(2, 6)) == A


def test_an_unlikely_change_is_not_made():
    assert mend(MISREAD, costs(1, 8)) is None


def test_changes_that_are_unlikely_together_are_not_made():
    assert mend(MISREAD, costs(6, 6)) is None


def test_a_grid_of_pure_doubt_ends():
    assert mend("0" * 81, [[0] * 10] * 81) is None
