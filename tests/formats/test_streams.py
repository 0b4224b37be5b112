import gzip
import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.formats import read_entries, read_text
from tests.formats.puzzles import A, B, grid, read


class EndlessPipe:
    """Cannot seek, and hands over less than it is asked for."""

    def __init__(self, start, repeated):
        self.pending, self.repeated, self.served = start.encode(), repeated.encode(), 0

    def read(self, size):
        self.pending += self.repeated
        data, self.pending = self.pending[:67], self.pending[67:]
        self.served += len(data)
        assert self.served < 500_000, "read far ahead of the entries"
        return data


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", A + "\r\n"),
        ("", grid(A)),
        ("", f'{{"puzzle": "{A}"}}\n'),
        ("<opensudoku>", f'<game data="{A}"/>'),
    ],
    ids=["lines", "grids", "json lines", "xml"],
)
def test_entries_come_before_the_stream_ends(start, repeated):
    entries = islice(read_entries(EndlessPipe(start, repeated)), 1000)
    assert [entry.puzzle for entry in entries] == [A] * 1000


def full_width(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("title", ["", "a", "ab"])
def test_a_long_files_first_part_may_end_inside_a_character(encoding, title):
    assert read((f"{title}\n" + f"{full_width(B)}\n" * 500).encode(encoding)) == [B] * 500


def test_a_late_line_is_read_as_utf_8_or_refused():
    text = f"{A}\r\n" * 1000 + f"{full_width(B)}\r\n{A}"
    assert read(text.encode()) == [A] * 1000 + [B, A]
    assert read(text.encode("gb18030")) == [A] * 1000 + [(1001, "unknown_form"), A]


@pytest.mark.parametrize("blank", "·•□—")
def test_utf_8_marks_are_not_taken_for_chinese(blank):
    assert read(grid(A, blank, " ").encode()) == [A]


def test_windows_1252_marks_are_not_taken_for_chinese():
    assert read(f"Café\n{grid(A, '·')}{B.replace('0', '•')} é".encode("cp1252")) == [A, B]


@pytest.mark.parametrize(
    "content",
    [
        b"PK\x03\x04" + A.encode(),
        b"\x89PNG\r\n",
        gzip.compress(A.encode()),
        random.Random(1).randbytes(5000),
    ],
    ids=["xlsx", "png", "gzip", "noise"],
)
def test_a_binary_file_is_refused_whole(content):
    assert read(content) == [(1, "binary_file")]


@pytest.mark.parametrize("content", [b"", b"\n\n", b"Dear Ann,\nsee you at 9:30.", b"[]"])
def test_a_file_without_puzzles_says_so(content):
    assert read(content) == [(1, "no_puzzles")]


PIECES = [*'\n\n\n,;|.-0159 x"[]{}:<>&\\', ",,,,,,,,\n", "..1....9.\n", "1,,2,,\n", "123456789\n"]
PIECES += ["---------\n", '{"puzzle":', "<opensudoku>", "[State]\n", "id,puzzle\n", A, grid(B)]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_puzzles_or_causes(text):
    entries = list(read_text(text))
    assert entries
    for entry in entries:
        assert str(entry.error).endswith(".") if entry.error else len(entry.puzzle) == 81
