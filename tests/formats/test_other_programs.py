"""Files in other programs' forms, through `grade` and the admin's import."""

import json

import pytest

from games.engine.formats.writers import shape_fields
from games.models import Game
from tests.curation.admin_pages import import_file, run
from tests.formats.puzzles import SAMPLES

FILES = SAMPLES.parent / "other_programs"
EXPECTED = json.loads((FILES / "expected.json").read_text())
READ = [
    "jigsaw-162.txt",
    "jigsaw-two-lines.txt",
    "killer-areas.jsonl",
    "libresudoku-backup.json",
    "odd-blanks.txt",
]


def graded(name):
    return [json.loads(line) for line in run("grade", FILES / name, "--json")[1].splitlines()]


def check(found, expected):
    for result, each in zip(found, expected, strict=True):
        assert result == result | {key: each[key] for key in each.keys() - {"or_refused"}}


@pytest.mark.parametrize("name", READ)
def test_grade_and_the_admin_give_what_is_expected(curator_client, name):
    entries = list(enumerate(EXPECTED[name], start=1))
    puzzles = [each for _line, each in entries if "refused" not in each]
    refused = [line for line, each in entries if "refused" in each]
    results = graded(name)
    check([each for each in results if "error" not in each], puzzles)
    assert [each["line"] for each in results if "error" in each] == refused

    report = import_file(curator_client, (FILES / name).read_bytes())
    games = Game.objects.order_by("pk")
    check(
        [
            {"puzzle": one.puzzle, "answer": one.answer} | shape_fields(one.geometry)
            for one in games
        ],
        puzzles,
    )
    assert ("has 45 cells, not 81" in report.text) == bool(refused)


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - READ))
def test_a_form_that_cannot_be_read_is_refused_by_line(name):
    results = graded(name)
    assert {each["cause"] for each in results} == {"unknown_form"}
    assert {each["line"] for each in results} >= set(range(1, len(EXPECTED[name]) + 1))
