import pytest

from tests.formats.puzzles import A_ANSWER, B_ANSWER, A, B, read, rows


@pytest.mark.parametrize(
    "line",
    [
        f"{'1234567890' * 4} easy {A} {A_ANSWER} 120",
        f"{'0123456789012abc' * 4} {A}",
        f"{A} # easy, score 80, seed {'1234567890' * 3}12",
        f"{A}:1:{A_ANSWER}",
        f"{A_ANSWER},{A}",
        f'="{A}"',
        f"'{A}",
        f"https://example.org/sudoku_{A}.html",
        f"https://example.org/{A}?level=2",
        f"题目：{A}。好难",
        f"Try {A}.",
        " ".join(A),
        ",".join(A),
        "first," + ",".join(A).replace("0", "") + ",easy",
        "/".join(rows(A)),
        "No. 7: " + " ".join(rows(A)),
        A.replace("0", "-"),
        A.replace("0", ".").replace("...", "…"),
    ],
)
def test_a_puzzle_is_found_in_a_line(line):
    assert read(line) == [A]


def test_several_puzzles_may_share_a_line():
    assert read(f"{A} {B[1:]} {B}") == [A, (1, "cell_count"), B]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (A[:80], "cell_count"),
        (A + "0", "cell_count"),
        (A.replace("0", ".") + ".", "cell_count"),
        (A[:30], "cell_count"),
        (A[:7], "cell_count"),
        (A + B, "cell_count"),
        (" ".join(A[1:]), "cell_count"),
        (f"7,{A[2:]},{A_ANSWER}", "cell_count"),
        (f"https://example.org/?s={A[1:]}", "cell_count"),
        (A[:40] + "O" + A[41:], "character"),
        (A[:40] + "#" + A[41:], "character"),
        (f"7;1,00009E+78;{A_ANSWER}", "rounded_number"),
        ("1" * 1_000_001, "line_too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_and_the_others_load(line, cause):
    assert read(f"{A}\n{line}\n{B}") == [A, (2, cause), B]


def test_a_table_names_rows_whose_puzzle_is_short_or_missing():
    table = f"id,puzzle,level\n1,{A},easy\n2,12..5,easy\n3,,hard\n,,\nTotal,3,\n"
    assert read(table) == [A, (3, "cell_count"), (4, "missing_puzzle")]


@pytest.mark.parametrize("answer", [f"{A_ANSWER}.0", f"5.{A_ANSWER[1:]}E+80", "5.71E+80"])
def test_a_solution_column_that_became_a_number_is_ignored(answer):
    assert read(f"Puzzle,Solution\n{A},{answer}\nTotal,80{A_ANSWER[2:]}") == [A]


def test_a_solution_may_come_before_or_after_its_puzzle():
    assert read(f"{A_ANSWER}\n{A}\n{B}\n{B_ANSWER}") == [A, B]


def test_a_full_grid_that_solves_no_neighbour_is_kept():
    assert read(f"{A}\n{B_ANSWER}") == [A, B_ANSWER]


def test_an_empty_grid_is_an_entry_but_a_drawn_line_is_not():
    assert read(f"{'-' * 81}\n{'.' * 81}") == ["0" * 81]
