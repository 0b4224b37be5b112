import pytest

from tests.formats.puzzles import A_ANSWER, B_ANSWER, A, B, grid, read, rows


def beside(puzzles, gap="    ", blank=".", between=""):
    columns = [rows(puzzle, blank, between) for puzzle in puzzles]
    return "".join(gap.join(row) + "\n" for row in zip(*columns, strict=True))


@pytest.mark.parametrize(
    "post",
    [
        "[code]{}\n[/code]",
        "Try this: [CODE=text]{}[/CODE] Thanks",
        '[quote="Ann"][code]{}[/code][/quote]',
        "<pre><code>{}</code></pre>",
        "```{}```",
    ],
)
def test_a_forums_tags_may_share_a_line_with_a_row(post):
    assert read(post.format(grid(A).strip()) + "\n" + post.format(grid(B).strip())) == [A, B]


@pytest.mark.parametrize("row", [0, 4, 8])
@pytest.mark.parametrize(
    ("between", "rating"),
    [(" ", "  4.5"), ("", " 11.9"), ("", "\t7.2/1.2/1.2"), (" ", "  1250"), (",", ",4.5")],
)
def test_a_rating_may_follow_a_row(between, rating, row):
    nine = rows(A, ".", between)
    nine[row] += rating
    assert read("\n".join(nine)) == [A]


def test_a_rating_does_not_hide_a_tenth_cell():
    assert read(grid(A, ".", " ").strip() + " 7  4.5") == [(9, "row_length")]


@pytest.mark.parametrize(
    "style",
    [("    ", ".", ""), ("\t", "0", ""), ("  |  ", "-", " "), (" -> ", ".", " "), (",,", "", ",")],
)
def test_grids_may_stand_side_by_side(style):
    assert read("Puzzle    Solution\n" + beside([A, A_ANSWER], *style)) == [A]
    assert read(beside([A, B, A], *style) + "\n" + grid(B)) == [A, B, A, B]
    assert read((beside([A, A_ANSWER], *style) + beside([B_ANSWER, B], *style)) * 4) == [A, B] * 4


def test_grids_side_by_side_that_lack_a_row_are_refused():
    short = beside([A, B]).split("\n", 1)[1]
    assert read(f"{short}\n{beside([A, B])}") == [(1, "cell_count"), (1, "cell_count"), A, B]


@pytest.mark.parametrize("blank", ["NA", "NaN", "#N/A", "<NA>", "NULL", "None"])
@pytest.mark.parametrize(("label", "between"), [('"{}",', ","), ("", "\t"), ("[{},] ", " ")])
def test_a_missing_value_is_a_blank(label, between, blank):
    nine = enumerate(rows(A, blank, between), start=1)
    head = '"",' + ",".join(f'"V{number}"' for number in range(1, 10)) + "\n"
    assert read(head + "\n".join(label.format(number) + row for number, row in nine)) == [A]


def test_a_missing_value_beside_a_puzzle_is_no_cell():
    assert read(f"{A},NA\n{','.join(B)},NA") == [A, B]
