"""One puzzle of each variant."""

from games.engine.formats import read_text
from games.engine.formats.writers import shape_fields
from tests.formats.puzzles import SOLO

FOUR, SIX, DIAGONAL, JIGSAW, KILLER, CLASSIC = read_text("\n".join(SOLO.values()))


def shapes(entries):
    return [(entry.puzzle, entry.geometry) for entry in entries]


def record(entry, **changes):
    return {"puzzle": entry.puzzle} | shape_fields(entry.geometry) | changes
