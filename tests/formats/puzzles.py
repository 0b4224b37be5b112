"""Puzzles for the readers' tests, and short ways to write and read them."""

from io import BytesIO
from pathlib import Path

from games.engine.formats import read_entries, read_text

SAMPLES = Path(__file__).parent / "samples"

A = "001000090028050100000007200000000003950400000100080500003700005000004720000009000"
B = "030000006010092080900070000006050300020040000500600000000800640001000020750000010"
A_ANSWER = "571248396328956147469317258782195463956473812134682579243761985695834721817529634"
B_ANSWER = "237184956615392487948576231486951372129743568573628194392817645861435729754269813"


def rows(puzzle, blank=".", between=""):
    cells = [blank if cell == "0" else cell for cell in puzzle]
    return [between.join(cells[start : start + 9]) for start in range(0, 81, 9)]


def grid(puzzle, blank=".", between=""):
    return "\n".join(rows(puzzle, blank, between)) + "\n"


def read(content):
    """Each entry as its puzzle, or as its line and cause."""
    entries = read_text(content) if isinstance(content, str) else read_entries(BytesIO(content))
    return [entry.puzzle or (entry.line, entry.error.cause) for entry in entries]


# Made by Solo: one game ID of each variant.
SOLO = dict(
    zip(
        ["4x4", "6x6", "diagonal", "jigsaw", "killer", "classic"],
        (SAMPLES.parent / "variant_samples" / "solo.txt").read_text().split(),
        strict=True,
    )
)
