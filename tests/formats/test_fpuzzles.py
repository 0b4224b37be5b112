"""Links of f-puzzles and SudokuPad."""

import json
import random
from urllib.parse import quote

import pytest
from django.utils import translation

from games.causes import explain
from games.engine.assessment import Graded, assess
from games.engine.formats import read_text
from games.engine.formats.fpuzzles import MAX_UNPACKED
from games.engine.formats.rule_names import RULE_NAMES
from games.entering import read_entry
from tests.curation.admin_pages import import_file
from tests.formats.links import (
    CLASSIC,
    DIAGONAL,
    JIGSAW,
    KILLER,
    PACKED,
    SIX,
    link,
    pack,
    with_cell,
)
from tests.formats.puzzles import A, read

DATA = PACKED[0]
URL = f"https://f-puzzles.com/?load={DATA}"
[PUZZLE] = read(URL)
CAGES = KILLER["killercage"]
EMPTY = {"grid": [[{}] * 9] * 9}


def error_of(text):
    [entry] = read_text(text)
    return assess(entry).error


@pytest.mark.parametrize(
    "text",
    [
        f"www.f-puzzles.com/?load={DATA}",
        f"Try {URL.rstrip('=')} and tell me what you think.",
        f"(see {URL}).",
        f"[Mine]({URL})",
        f"[{URL}]({URL})",
        f"[{URL[:50]}…]({URL})",
        f"[url={URL}]Mine[/url]",
        f'<a href="{URL}">Mine</a>',
        URL.replace("+", " "),
        f"{URL}&theme=dark#top",
        f"https://f-puzzles.com/?load={quote(DATA, safe='')}",
        f"https://mail.example/?url={quote(quote(URL, safe=':/?'), safe='')}&id=1",
        f"sudokupad.app/fpuz{DATA}?setting-nogrid=0",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{DATA}",
        f"fpuzzles{DATA}",
        DATA,
        f"title,link\nMine,{URL}",
        json.dumps([{"title": "Mine", "link": URL}]),
    ],
    ids=range(18),
)
def test_a_link_is_read_as_people_paste_it(text):
    assert "+" in DATA
    assert read(text) == [PUZZLE]


def test_two_links_on_a_line_are_two_puzzles():
    assert read(f"{URL.rstrip('=')} or sudokupad.app/fpuzzles{PACKED[4]}") == [
        PUZZLE,
        *read(link(SIX)),
    ]


def test_title_and_author_come_along_as_one_line_each():
    text = link(KILLER, title=" 数独 🧩\n<b>One</b>\u202e\0", author="Ada " * 100)
    graded = assess(read_entry(f"variant: killer {text}", "diagonal"))
    assert graded.title == "数独 🧩 <b>One</b>"
    assert (graded.author[:8], len(graded.author)) == ("Ada Ada ", 100)


def test_a_title_may_be_written_as_a_cage():
    entry = read_entry(link(CLASSIC, title="", cage=[{"value": "title: Dawn"}]))
    assert entry.title == "Dawn"


@pytest.mark.parametrize(
    "record",
    [
        CLASSIC | {"solution": [1] * 81, "disabledlogic": ["wings"]},
        CLASSIC | {"antiknight": False, "arrow": [], "killercage": [], "diagonal+": False},
        CLASSIC | {"cage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done!"}]},
        CLASSIC | {"ruleset": "Normal sudoku rules apply. Put 1 to 9 in each row. Have fun!"},
        with_cell(CLASSIC, value=4, centerPencilMarks=[1, 2], highlight="#FFA0A0"),
        with_cell(CLASSIC, region=0, c=None, givenPencilMarks=[]),
    ],
    ids=range(6),
)
def test_what_is_no_rule_changes_nothing(record):
    assert list(read_text(link(record))) == list(read_text(URL))


@pytest.mark.parametrize(
    ("record", "rule"),
    [
        (CLASSIC | {"antiknight": True, "arrow": [{}]}, "anti-knight, arrows"),
        (CLASSIC | {"diagonal-": True}, "a single diagonal"),
        (CLASSIC | {"line": [{"lines": [["R1C1", "R1C2"]]}]}, "drawn lines"),
        (CLASSIC | {"cage": [{"cells": ["R1C1"], "value": "5"}]}, "drawn cages"),
        (CLASSIC | {"zipper\n" + "z" * 99: 1}, "zipper " + "z" * 32 + "…"),
        (CLASSIC | dict.fromkeys("pqrstuvw", 1), "p, q, r, s, t, u, …"),
        (CLASSIC | {"ruleset": "Cells a Knight's move apart differ."}, "anti-knight"),
        (CLASSIC | {"ruleset": "Cells a chess knight apart differ."}, "anti-knight"),
        (
            CLASSIC | {"ruleset": "No repeats on the two main diagonals."},
            "a diagonal that is not drawn",
        ),
        (CLASSIC | {"cage": [{"value": "rules: Digits rise on thermos."}]}, "thermometers"),
        (with_cell(CLASSIC, c="#A8A8A8"), "coloured cells"),
        (with_cell(CLASSIC, givenPencilMarks=[1, 2]), "given pencil marks"),
        (with_cell(CLASSIC, region=None), "cells outside every region"),
        (with_cell(CLASSIC, parity="odd"), "parity"),
        (KILLER | {"killercage": CAGES[1:]}, "cages that do not cover the grid"),
        (KILLER | {"killercage": [CAGES[0] | {"value": ""}, *CAGES[1:]]}, "cages without a sum"),
        (KILLER | {"killercage": [CAGES[0] | {"product": True}, *CAGES[1:]]}, "product"),
        (DIAGONAL | {"killercage": CAGES}, "diagonal + killer"),
        (JIGSAW | {"diagonal+": True, "diagonal-": True}, "diagonal + jigsaw"),
        (with_cell(SIX, region=1), "6x6 + jigsaw"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_rule_that_we_lack_is_refused_by_its_name(record, rule):
    error = error_of(link(record))
    assert (error.cause, error.details) == ("other_rule", {"rule": rule})


def test_the_names_of_rules_are_translated_and_a_strangers_are_not():
    with translation.override("zh-hans"):
        said = {
            name: explain("other_rule", {"rule": f"{name}, Play"}) for name in RULE_NAMES.values()
        }
        assert "killer" not in explain("other_rule", {"rule": "diagonal + killer"})
    assert [name for name, words in said.items() if name in words or "Play" not in words] == []


def test_a_puzzle_that_needs_its_written_rules_quotes_them(curator_client):
    usual = "Normal sudoku rules apply."
    text = link(EMPTY, ruleset=f"{usual}\nCorners are prime.")
    assert "only in its text: “Corners are prime.”" in str(error_of(text))
    assert "“Corners are prime.”" in import_file(curator_client, text.encode()).text
    assert error_of(link(EMPTY, ruleset=usual)).cause == "many_solutions"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/abc123", "short_link"),
        ("Try app.crackingthecryptic.com/sudoku/Qm7Tn2b8 today!", "short_link"),
        ("https://www.f-puzzles.com/?id=y2abcd3e", "short_link"),
        ("[Mine](https://tinyurl.com/2p8abcde)", "short_link"),
        (f"https://sudokupad.app/scl{DATA}", "sudokupad_form"),
        (f"https://sudokupad.app/ctc{DATA}", "sudokupad_form"),
        (URL[:-20], "broken_link"),
        ("https://f-puzzles.com/?load=", "broken_link"),
        ("https://f-puzzles.com/?load=" + pack("[" * 50_000), "broken_link"),
        (link(CLASSIC, size=6), "broken_link"),
        (link(CLASSIC, title="a" * MAX_UNPACKED), "link_too_long"),
        (link({"size": 8, "grid": [[{}] * 8] * 8}), "other_size"),
        (link(with_cell(SIX, value=7, given=True)), "digit_too_large"),
        (link(with_cell(CLASSIC, value="A", given=True)), "character"),
        (link(with_cell(CLASSIC, region=1)), "region_size"),
    ],
    ids=range(15),
)
def test_a_link_with_no_puzzle_for_us_says_why(text, cause):
    assert error_of(text).cause == cause


def test_a_short_link_beside_a_puzzle_or_in_a_comment_is_a_remark():
    assert read(f"# From sudokupad.app/abc123\n{A} https://sudokupad.app/abc123") == [A]


@pytest.mark.parametrize("seed", range(5))
def test_odd_json_is_refused_or_keeps_its_answer(seed):
    chance = random.Random(seed)
    odd = [None, True, -1, 10**30, 1.5, float("nan"), "", "²", [], [[]], [1], {}, {"a": []}, [{}]]
    for _try in range(20):
        original = chance.choice([CLASSIC, JIGSAW, KILLER, SIX])
        record = json.loads(json.dumps(original))
        holder, key = chance.choice(
            [(record, key) for key in ("size", "grid", "title", "ruleset", "killercage", "cage")]
            + [(record["grid"], 0), (record["grid"][0], 0)]
            + [(record["grid"][0][0], key) for key in ("value", "given", "region")]
            + [(record.get("killercage", [{}])[0], key) for key in ("cells", "value")]
        )
        holder[key] = chance.choice(odd)
        result = assess(*read_text(link(record)))
        if isinstance(result, Graded):
            assert result.answer == assess(*read_text(link(original))).answer
        else:
            assert explain(result.error.cause, result.error.details)
