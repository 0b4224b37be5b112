import pytest

from games.engine.assessment import Graded, assess
from games.engine.formats import read_entries
from tests.formats.puzzles import SAMPLES, read
from tests.formats.sample_files import EXPECTED, text_of

GOOD = [name for name, entries in EXPECTED.items() if all(isinstance(e, str) for e in entries)]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_what_is_expected(name):
    with (SAMPLES / name).open("rb") as stream:
        results = [assess(entry) for entry in read_entries(stream)]
    for result, expected in zip(results, EXPECTED[name], strict=True):
        if isinstance(result, Graded):
            assert result.puzzle == expected
        else:
            assert result.line == expected["line"]
            assert all(part in str(result.error).lower() for part in expected["cause"].split("; "))


@pytest.mark.parametrize("name", GOOD)
def test_the_encoding_and_line_end_make_no_difference(name):
    wide = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
    for encoding in ["utf-8", "utf-8-sig", "gb18030", *wide]:
        for end in ["\n", "\r\n", "\r"]:
            assert read(text_of(name).replace("\n", end).encode(encoding)) == EXPECTED[name]


@pytest.mark.parametrize("name", GOOD)
@pytest.mark.parametrize(
    "title",
    ["My puzzles, set 3", "2026-03-08", "49151", "今日数独", "=" * 81, "2026-03-08 10:15:00"],
)
def test_a_title_makes_no_difference(name, title):
    assert read(f"{title}\n{text_of(name)}") == EXPECTED[name]


@pytest.mark.parametrize("name", GOOD)
def test_blank_lines_make_no_difference(name):
    assert read("\n\n" + text_of(name).replace("\n", "\n\n")) == EXPECTED[name]


@pytest.mark.parametrize("name", ["qqwing.csv", "table.csv", "sheet-cells.csv"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
def test_the_separator_makes_no_difference(name, separator):
    old = ";" if name == "table.csv" else ","
    assert read(text_of(name).replace(old, separator)) == EXPECTED[name]
