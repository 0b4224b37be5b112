"""The sample files, and what each must give."""

import json

from tests.formats.puzzles import SAMPLES

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
ENCODINGS = {"full-width-gb18030.txt": "gb18030", "sheet-cells-utf16.txt": "utf-16"}


def text_of(name):
    return (SAMPLES / name).read_text(ENCODINGS.get(name, "utf-8-sig"))
