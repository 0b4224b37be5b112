"""Files in other programs' forms, through `grade`, the admin's import, the page and the API."""

import json

import pytest

from games.engine.formats import read_text
from games.engine.formats.writers import shape_fields
from games.models import Game
from tests.curation.admin_pages import import_file, run
from tests.formats.links import FILES
from tests.formats.puzzles import SOLO, A
from tests.formats.variant_puzzles import shapes

EXPECTED = json.loads((FILES / "expected.json").read_text())
COLLECTIONS = {"libresudoku-backup.json"}
REFUSALS = {"odd-blanks.txt": "has 45 cells, not 81", "fpuzzles-other-rule.txt": "thermometers"}
CODE, WIKI, SAVE = (
    (FILES / name).read_text().strip()
    for name in ("killer-ps.txt", "killer-sudokuwiki.txt", "solo-save.sav")
)


def stored():
    return [
        {"puzzle": game.puzzle, "answer": game.answer} | shape_fields(game.geometry)
        for game in Game.objects.order_by("pk")
    ]


def graded(name):
    return [json.loads(line) for line in run("grade", FILES / name, "--json")[1].splitlines()]


def check(found, expected):
    for result, each in zip(found, expected, strict=True):
        assert result == result | {key: each[key] for key in each.keys() - {"or_refused"}}


@pytest.mark.parametrize("name", EXPECTED)
def test_grade_and_the_admin_give_what_is_expected(curator_client, name):
    entries = list(enumerate(EXPECTED[name], start=1))
    puzzles = [each for _line, each in entries if "refused" not in each]
    refused = [line for line, each in entries if "refused" in each]
    results = graded(name)
    check([each for each in results if "error" not in each], puzzles)
    assert [each["line"] for each in results if "error" in each] == refused

    report = import_file(curator_client, (FILES / name).read_bytes())
    check(stored(), puzzles)
    if refused:
        assert REFUSALS[name] in report.text
        assert REFUSALS[name] in results[refused[0] - 1]["error"]


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - COLLECTIONS))
def test_a_player_can_enter_each_puzzle(client, db, name):
    text = (FILES / name).read_text()
    texts = [text] if len(EXPECTED[name]) == 1 else text.splitlines()
    for each, expected in zip(texts, EXPECTED[name], strict=True):
        page = client.post("/own/", {"puzzle": each})
        from_page = stored()
        Game.objects.all().delete()
        reply = client.post("/api/v1/games/", {"puzzle": each}, content_type="application/json")
        if "refused" in expected:
            assert REFUSALS[name] in page.text
            assert REFUSALS[name] in reply.json()["detail"]
        else:
            check([*from_page, *stored()], [expected] * 2)
        Game.objects.all().delete()


@pytest.mark.parametrize(
    "text",
    [
        f"[code]{CODE}[/code]",
        f"Assassin 12: {CODE} 15 minutes",
        CODE.removesuffix(":"),
        CODE.replace("2839:", "2839: "),
    ],
    ids=range(4),
)
def test_a_killers_code_is_read_among_words(text):
    assert list(read_text(text)) == list(read_text(CODE))


@pytest.mark.parametrize(
    "text",
    [
        WIKI.removeprefix("https://www.").replace(",", "%2C"),
        WIKI.replace("killersudoku.htm", "KillerSudoku.aspx"),
        f"See [{WIKI}]({WIKI}), 2 stars.",
        WIKI.split("?")[1],
    ],
    ids=range(4),
)
def test_a_sudokuwiki_link_is_read_as_people_paste_it(text):
    assert list(read_text(text)) == list(read_text(WIKI))


@pytest.mark.parametrize("game_id", SOLO.values(), ids=SOLO)
def test_a_save_gives_the_clues_of_its_own_game(game_id):
    params, description = game_id.split(":")
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *{"GAME": "Solo", "PARAMS": "4x4", "CPARAMS": f"{params}db", "SEED": "1234" * 4}.items(),
        *{"DESC": description, "AUXINFO": "1f" * 81, "NSTATES": "10"}.items(),
        *(("MOVE", f"R{column},0,1") for column in range(9)),
    ]
    save = "".join(f"{key:8}:{len(value)}:{value}\r\n" for key, value in fields)
    found = read_text(f"{A}\n{save}{save}{A}")
    assert shapes(found) == shapes(read_text(f"{A}\n{game_id}\n{game_id}\n{A}"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CODE.replace("::", ":d:"), "diagonal + killer"),
        (CODE.replace("3399", "71"), "cages that do not cover the grid"),
        (CODE.removesuffix("3399:"), "80 cells"),
        (WIKI[:-1], "cut short"),
        (WIKI.replace(",15", ",00"), "no sum"),
        (WIKI.replace(",1500", ",1005"), "more than one"),
        (WIKI.replace("killersudoku", "killerjigsaw"), "cannot be read"),
        (f"https://www.sudokuwiki.org/Windoku.aspx?bd={A}", "windoku"),
        (SAVE.replace("4:Solo", "4:Keen"), "saved game of Keen"),
        (SAVE[: SAVE.index("DESC")], "does not describe"),
        (SAVE[: SAVE.index("20c12")], "one sum for each cage"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_killer_or_a_save_that_cannot_be_read_says_why(text, words):
    [entry] = read_text(text)
    assert words in str(entry.error)
