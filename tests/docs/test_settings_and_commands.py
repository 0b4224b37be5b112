"""The manual names every setting and command, since it is where a host finds them."""

import re

from tests.contract import record
from tests.servers import ROOT


def test_every_setting_has_a_row_in_the_table():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    rows = set(re.findall(r"(?m)^\| `([A-Z0-9_]+)` \|", page))
    # The site sets this one itself, to name its own command in messages.
    assert rows == set(record.variables()) - {"SUDOKU_COMMAND"}


def test_every_command_is_named():
    pages = [ROOT / "CONTRIBUTING.md", *(ROOT / "docs").glob("*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    named = set(re.findall(r"(?:`|run\.py |sudokusite )(?=(\w+))", text))
    assert {flag.split()[0] for flag in record.command_flags()} - named == set()
