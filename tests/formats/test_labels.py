import pytest

from tests.formats.puzzles import A_ANSWER, A, B, grid, read, rows

LETTERS, NUMBERS, INDEXES = "ABCDEFGHI", "123456789", "012345678"
DENSE = A_ANSWER[:3] + "0" + A_ANSWER[4:9] + A[9:]


def labelled(puzzle, row, labels=NUMBERS, blank=".", between=""):
    nine = zip(labels, rows(puzzle, blank, between), strict=True)
    return "".join(row.format(label=label, cells=cells) + "\n" for label, cells in nine)


@pytest.mark.parametrize("labels", [LETTERS, LETTERS.lower(), NUMBERS, INDEXES, NUMBERS[::-1]])
@pytest.mark.parametrize(
    ("head", "row", "blank", "between"),
    [
        ("", "{label} {cells}", ".", ""),
        ("", "{label}: {cells}", "0", " "),
        ("", "{label}) {cells}", ".", ""),
        ("", "{cells} {label}", ".", " "),
        ("    1 2 3 4 5 6 7 8 9\n", "{label} | {cells} | {label}", ".", " "),
        ("  A B C D E F G H I\n", "{label} {cells}", "_", " "),
        (",0,1,2,3,4,5,6,7,8\n", "{label},{cells}", "", ","),
        ("row;c1;c2;c3;c4;c5;c6;c7;c8;c9\n", '"{label}";{cells}', "0", ";"),
        ("\t1\t2\t3\t4\t5\t6\t7\t8\t9\n", "{label}\t{cells}", "", "\t"),
        ("| |1|2|3|4|5|6|7|8|9|\n" + "|-" * 10 + "|\n", "|{label}|{cells}|", "-", "|"),
        ("| |1|2|3|4|5|6|7|8|9|\n" + "|:-:" * 10 + "|\n", "| **{label}** | {cells} |", " ", " | "),
    ],
)
def test_rows_and_columns_may_have_labels(head, row, blank, between, labels):
    grids = [head + labelled(puzzle, row, labels, blank, between) for puzzle in (A, B, DENSE)]
    assert read("\n".join(grids)) == [A, B, DENSE]
    assert read("".join(grids)) == [A, B, DENSE]


@pytest.mark.parametrize("label", ["R{label}", "Row {label}:", "第{label}行:", "{label}."])
def test_a_row_may_have_a_name(label):
    assert read(labelled(A, label + " {cells}")) == [A]


@pytest.mark.parametrize("numbers", [NUMBERS, INDEXES])
def test_the_columns_numbers_may_stand_above_below_or_both(numbers):
    for text in ("{0}\n{1}", "{1}{0}\n", "{0}\n{1}{0}\n"):
        assert read(text.format(numbers, grid(A)) + "\n" + grid(B)) == [A, B]


@pytest.mark.parametrize("style", [(".", ""), ("", ",")])
def test_givens_that_count_from_one_to_nine_are_no_labels(style):
    first_row = NUMBERS + "0" * 9 + "000000020" + "000000003" + "0" * 36 + "200000000"
    first_column = "".join(digit + "0" * 8 for digit in NUMBERS)[:-1] + "1"
    assert read(grid(first_row, *style)) == [first_row]
    assert read(grid(first_column, *style)) == [first_column]


def test_a_short_row_among_numbered_rows_is_named():
    assert read(labelled(A, "{label} {cells}").replace("95.4.", "95.4")) == [(5, "row_length")]


REMARKS = [
    "(hard)",
    "hard",
    "- by Ann",
    "[SE 7.2]",
    "(7.2)",
    "22 clues",
    "x-wing here",
    "困难",
    "#1 2026",
]


@pytest.mark.parametrize("remark", REMARKS)
@pytest.mark.parametrize("row", [0, 4, 8])
@pytest.mark.parametrize("between", ["", " "])
def test_any_row_may_end_in_a_remark(between, row, remark):
    nine = rows(A, ".", between)
    nine[row] += f"  {remark}"
    assert read("\n".join(nine)) == [A]


@pytest.mark.parametrize("between", [",", "\t"])
@pytest.mark.parametrize("row", [0, 4, 8])
def test_a_sheet_may_have_a_remark_beside_its_grid(between, row):
    nine = rows(A, "", between)
    nine[row] += f"{between}from Monday's paper"
    assert read("\n".join(nine)) == [A]


def test_a_remark_does_not_hide_a_tenth_cell():
    nine = rows(A, ".", " ")
    nine[4] += " 7 hard"
    assert read("\n".join(nine)) == [(5, "row_length")]


@pytest.mark.parametrize("title", ["2026-03-08 hard", "2026-03-08 (hard)", "1. Monday", "12 easy"])
def test_a_title_that_starts_with_a_number_is_no_row(title):
    assert read(f"{title}\n{grid(A)}") == [A]


@pytest.mark.parametrize("blank", ["", "0.0"])
@pytest.mark.parametrize("index", ["", "{label},", "{label}.0,"])
def test_a_sheet_may_write_its_digits_with_a_decimal_point(index, blank):
    sheet = "".join(
        index.format(label=label) + ",".join(f"{d}.0" if d != "0" else blank for d in row) + "\n"
        for label, row in enumerate(rows(DENSE, "0"))
    )
    assert read(sheet) == [DENSE]
