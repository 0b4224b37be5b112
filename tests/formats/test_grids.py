import pytest

from tests.formats.puzzles import A_ANSWER, B_ANSWER, A, B, grid, read, rows


def without_row(puzzle, row):
    return puzzle[: 9 * row] + "0" * 9 + puzzle[9 * row + 9 :]


def lines(*parts):
    return "\n".join(parts) + "\n"


@pytest.mark.parametrize("between", ["", "\n", "Grid 02\n", "=========\n", "---------\n", ",,,,\n"])
@pytest.mark.parametrize("style", [(".", ""), ("0", " "), ("", ","), ("", "\t")])
def test_a_file_may_hold_many_grids(between, style):
    assert read(between.join(grid(p, *style) for p in [A, B] * 9)) == [A, B] * 9


@pytest.mark.parametrize("row", range(9))
@pytest.mark.parametrize("style", [(".", ""), ("-", ""), ("_", " "), ("", ","), ("", "\t")])
def test_a_grid_may_have_an_empty_row(row, style):
    puzzle = without_row(A, row)
    assert read(grid(puzzle, *style)) == [puzzle]
    assert read(grid(puzzle, *style) + "\n" + grid(B, *style)) == [puzzle, B]


def test_solutions_and_statistics_between_grids_are_skipped():
    text = lines(grid(A), grid(A_ANSWER), "Number of Givens: 22", grid(B), grid(B_ANSWER))
    assert read(text) == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        lines(*(f",{row},," for row in rows(A, "", ","))),
        lines(*(row.rstrip(",") for row in rows(A, "", ","))),
        lines(*(f"|{row}|" for row in rows(A, " ", "|"))),
        lines(*(f"│{row}│" for row in rows(A, "·", " "))),
        lines(*(f"> {row}" for row in rows(A))),
        lines(*(f"[{row}]," for row in rows(A, "0", ", "))),
        lines("Title,,,,,,,,", ",,,,,,,,", *rows(A, "", ","), ",,,,,,,,"),
        lines("  123456789", *(f"{n} {r}" for n, r in zip("ABCDEFGHJ", rows(A), strict=True))),
        lines(*rows(A)[:3], "", *rows(A)[3:6], "", *rows(A)[6:]),
    ],
)
def test_margins_borders_and_labels_make_no_difference(text):
    assert read(text) == [A]


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (rows(A)[:8], (1, "cell_count")),
        ([*rows(A), rows(A)[8]], (1, "cell_count")),
        ([*rows(A)[:4], "95.4....", *rows(A)[5:]], (5, "row_length")),
        ([*rows(A)[:4], "95.4....", "1...8.5...", *rows(A)[6:]], (5, "row_length")),
        ([*rows(A)[:4], "95.4..O..", *rows(A)[5:]], (1, "character")),
        ([*rows(A, "", ",")[:4], "9,5,4,,,,,", *rows(A, "", ",")[5:]], (5, "row_length")),
    ],
)
def test_a_bad_grid_is_named_and_the_next_one_loads(broken, fault):
    assert read(lines(*broken, "", grid(B))) == [fault, B]


@pytest.mark.parametrize("row", range(1, 9))
def test_a_blank_line_may_fall_anywhere_in_a_grid(row):
    text = lines(*rows(A)[:row], "", *rows(A)[row:])
    assert read(text) == [A]
    assert read(f"{text}\n{grid(B)}") == [A, B]


def test_text_in_a_sheets_cell_is_named():
    assert read(grid(A, "", ",").replace("1", "n/a", 1)) == [(1, "character")]


def test_a_saved_state_that_is_another_puzzle_is_kept():
    assert read(f"[Puzzle]\n{grid(A)}[State]\n{grid(B)}") == [A, B]
