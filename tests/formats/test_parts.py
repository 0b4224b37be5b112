import json
from io import BytesIO

import pytest

from games.engine.formats import read_text
from games.engine.formats.parts import read_part, whole_text
from tests.formats.puzzles import A_ANSWER, B_ANSWER, SAMPLES, A, B, grid

GAME = f'<game data="{A}"/>'
TEXTS = {
    **{path.name: whole_text(BytesIO(path.read_bytes())) for path in sorted(SAMPLES.iterdir())},
    "empty": "",
    "no puzzles": "Dear all,\n" * 20,
    "grids without gaps": (grid(A) + grid(B)) * 8,
    "solutions before and after": f"{A}\n{A_ANSWER}\n{B_ANSWER}\n{B}\n{A_ANSWER}\n{B_ANSWER}\n" * 3,
    "a table with gaps": "id,puzzle,solution\n" + f"1,{A},{A_ANSWER}\n2,,{B_ANSWER}\n" * 5,
    "JSON on one line": json.dumps({"puzzles": [{"puzzle": A, "board": B}, {}, list(B)] * 5}),
    "broken JSON lines": "Title\n" + f'{{"puzzle": "{A}"}}\n{{"puzzle": "12\n' * 5,
    "JSON too deep": f'["{A}",' + "[" * 40 + f'"{B}"',
    "XML on one line": f"<opensudoku><a>{GAME * 3}</a><game/><p>{B}</p>{GAME}</opensudoku>",
    "XML with comments": "Title\n<opensudoku>\n" + f"<!-- {GAME} -->a>b\n{GAME}\n" * 5,
    "broken XML": f"<opensudoku>\n{GAME}\n{GAME}\n</wrong>\n{GAME}</opensudoku>",
}


def described(entries):
    return [(entry.line, entry.puzzle, str(entry.error)) for entry in entries]


@pytest.mark.parametrize("name", TEXTS)
def test_the_parts_give_what_one_reading_gives(name):
    text = TEXTS[name]
    for size in (1, 50, 200, 100_000):
        entries, bookmark = [], ""
        while bookmark is not None:
            part = read_part(text, bookmark, size)
            entries, bookmark = entries + part.entries, part.bookmark
        assert described(entries) == described(read_text(text))


@pytest.mark.parametrize(
    "text",
    [f"{A}\n" * 1000, json.dumps([A] * 1000), f"<opensudoku>{GAME * 1000}</opensudoku>"],
    ids=["text", "json", "xml"],
)
def test_a_part_reads_only_its_share(text):
    first = read_part(text, size=1000)
    second = read_part(text, first.bookmark, size=1000)
    assert 1000 <= first.end < 1200
    assert 2000 <= second.end < 2400
    assert 10 <= len(second.entries) <= 14
