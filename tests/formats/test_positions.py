"""Candidate grids, a player's progress, and other programs' spellings."""

import re

import pytest

from games.engine.formats import read_text
from games.engine.grid import PEERS
from tests.formats.puzzles import A_ANSWER, SAMPLES, A, B, grid, read, rows

PROGRESS = A_ANSWER[:4] + A[4:]
SHORT_A = "AfT2IFpA7qe39FsVIj3lt47q0d"


def candidates(puzzle):
    """Each cell's digits. A blank that has one left gets a second, so as to stay a blank."""
    left = [sorted(set("123456789") - {puzzle[peer] for peer in peers}) for peers in PEERS]
    blanks = ["".join(digits) if len(digits) > 1 else "19" for digits in left]
    return [blank if given == "0" else given for given, blank in zip(puzzle, blanks, strict=True)]


def in_places(puzzle):
    return ["".join(d if d in cell else "." for d in "123456789") for cell in candidates(puzzle)]


def laid_out(cells, between="  ", row="{cells}"):
    nine = (between.join(cells[at : at + 9]) for at in range(0, 81, 9))
    return "".join(row.format(cells=cells, n=n) + "\n" for n, cells in enumerate(nine, 1))


def marked(mark):
    cells = candidates(A)
    return laid_out([mark(cell) if len(cell) > 1 else cell for cell in cells], row="| {cells} |")


CANDIDATE_GRIDS = {
    "spaces": laid_out(candidates(A)),
    "commas": laid_out(candidates(A), ","),
    "tabs": laid_out(candidates(A), "\t"),
    "a table": laid_out(candidates(A), " | ", "| {cells} |"),
    "numbered rows": laid_out(candidates(A), row="{n} | {cells}"),
    "named rows": laid_out(candidates(A), row="r{n} | {cells} |"),
    "remarks": laid_out(candidates(A), row="| {cells} | look here"),
    "every digit": laid_out([cell.replace("0", "123456789") for cell in A]),
    "stars": marked(lambda cell: f"*{cell}"),
    "fins": marked(lambda cell: f"#{cell}"),
    "fins in named rows": marked(lambda cell: f"#{cell}").replace("| ", "A | "),
    "letters": marked(lambda cell: f"A{cell}"),
    "braces": marked(lambda cell: f"{{{cell}}}"),
    "eliminations": marked(lambda cell: f"{cell[0]}-{cell[1:]}"),
    "one line": " ".join(candidates(A)) + "\n",
    "729 places": "".join(in_places(A)) + "\n",
    "729 places with zeros": "".join(in_places(A)).replace(".", "0") + " hard\n",
    "729 places in rows": laid_out(in_places(A), ""),
    "729 places with spaces": laid_out(in_places(A), " "),
}


@pytest.mark.parametrize("name", CANDIDATE_GRIDS)
def test_a_candidate_grid_gives_its_single_digits(name):
    assert read(f"{CANDIDATE_GRIDS[name]}\n{grid(B)}") == [A, B]


@pytest.mark.parametrize("gap", ["", "\n", "Then:\n"])
@pytest.mark.parametrize("progress", [[], [grid(A)], [grid(PROGRESS)], [PROGRESS + "\n"]])
def test_clues_progress_and_candidates_are_one_puzzle(progress, gap):
    position = [grid(A), *progress, laid_out(candidates(PROGRESS))]
    assert read(gap.join([*position, grid(B), *position])) == [A, B, A]


def test_clues_may_stand_under_their_candidates():
    assert read(laid_out(candidates(PROGRESS)) + A) == [A]


def test_progress_is_known_by_its_heading_or_by_the_solution_after_it():
    assert read(f"{grid(A)}My progress:\n{grid(PROGRESS)}") == [A]
    assert read(f"{grid(A)}\n{grid(PROGRESS)}\n{grid(A_ANSWER)}") == [A]


def test_a_list_keeps_a_puzzle_that_only_has_more_givens_than_the_last():
    assert read(f"{A}\n{PROGRESS}\n{B}") == [A, PROGRESS, B]


def test_candidates_of_another_puzzle_are_kept():
    assert read(grid(B) + laid_out(candidates(A))) == [B, A]
    assert read("." * 81 + "\n" + laid_out(candidates(A))) == ["0" * 81, A]


def test_a_candidate_row_that_lost_a_cell_is_named():
    lines = laid_out(candidates(A)).splitlines()
    lines[3] = lines[3].split(maxsplit=1)[1]
    assert read("\n".join(lines)) == [(4, "row_length")]


def test_two_digits_together_are_no_candidates_in_a_grid_with_blanks():
    lines = rows(A, ".", " ")
    lines[0] = "5 7 1 2 4 8 3 9 61"
    assert read("\n".join(lines)) == [(1, "several_digits")]


def placed(cells):
    return ["+" + now if given == "0" != now else now for given, now in zip(A, cells, strict=True)]


@pytest.mark.parametrize("cells", [PROGRESS, A_ANSWER, A[:80] + A_ANSWER[80]])
@pytest.mark.parametrize("line", ["{}", ":0000:x:{}:::", "{} # stuck", '{{"puzzle": "{}"}}'])
def test_a_digit_after_a_plus_is_no_given(cells, line):
    assert read(line.format("".join(placed(cells)).replace("0", "."))) == [A]


@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_digit_after_a_plus_is_no_given_in_a_grid(between):
    assert read(laid_out(placed(PROGRESS), between)) == [A]


def test_pluses_may_part_rows_or_boxes():
    nearly_full = A_ANSWER[:80] + "0"
    assert read("https://example.org/?p=" + "+".join(rows(nearly_full))) == [nearly_full]
    assert read("\n".join(f"{row[:3]}+{row[3:6]}+{row[6:]}" for row in rows(A))) == [A]


@pytest.mark.parametrize(
    "link",
    [
        f"https://sudokuexchange.com/play/?s={SHORT_A}&d=3",
        f"Try [this](https://sudokuexchange.com/play/?d=3&s={SHORT_A}).",
        f"Try sudokuexchange.com/play/?s={SHORT_A}.",
        f"https://example.org/mirror/?s={SHORT_A}",
        f"https://sudokuexchange.com/play/?s={A}",
        f"https://sudokuexchange.com/play/?s={A.replace('0', '.')}",
        f'["https://sudokuexchange.com/play/?s={SHORT_A}"]',
        f"{A} https://example.org/post?s=20",
    ],
)
def test_a_short_link_is_expanded(link):
    assert read(link) == [A]


@pytest.mark.parametrize(
    ("code", "cause"), [(SHORT_A[:9], "cell_count"), (SHORT_A[:-1] + "z", "character")]
)
def test_a_damaged_short_link_is_named(code, cause):
    assert read(f"https://sudokuexchange.com/play/?s={code}") == [(1, cause)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 5", "version: 6", "saved_game_version"),
        ("version: 5", "version: 4", "broken_saved_game"),
        ('1|" />', '7|" />', "broken_saved_game"),
    ],
)
def test_a_saved_game_of_an_unknown_shape_is_refused(old, new, cause):
    text = (SAMPLES / "saved-export3-data5.opensudoku").read_text()
    assert read(text.replace(old, new)) == [(4, cause)]


@pytest.mark.parametrize("shape", ["\n".join, "/".join, lambda nine: str(list(map(list, nine)))])
def test_a_short_row_is_named_even_if_a_long_one_makes_up_for_it(shape):
    nine = rows(A, "0")
    nine[4], nine[6] = nine[4][:8], nine[6] + "0"
    (entry,) = read_text(re.sub("'", "", shape(nine)))
    assert str(entry.error) == "Row 5 of the grid has 8 cells, not 9."
