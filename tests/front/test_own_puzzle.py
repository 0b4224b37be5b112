from urllib.parse import parse_qsl, urlsplit

import pytest

from games.models import Game
from tests.factories import make_game, make_player, start
from tests.formats.puzzles import B
from tests.formats.sample_files import EXPECTED, text_of

PUZZLE = "001000090028050100000007200000000003950400000100080500003700005000004720000009000"
CLASH = "1" + PUZZLE[1:]
ROWS = "\r\n".join(PUZZLE[at : at + 9].replace("0", ".") for at in range(0, 81, 9))


@pytest.mark.parametrize("text", [PUZZLE, ROWS, f"https://example.org/play?s={PUZZLE}&d=2"])
def test_a_pasted_puzzle_is_graded_played_and_shared_but_not_dealt(api, text):
    game = api.post("/api/v1/games/", {"puzzle": text}).json()
    mine = api.post("/api/v1/attempts/", {"own": game["code"]}).json()
    assert (mine["puzzle"], mine["source"], mine["unranked_reason"]) == (PUZZLE, "own", "seen")
    stored = Game.objects.get()
    assert (stored.seed, stored.status, stored.score) == ("", "unlisted", game["score"])
    assert start(make_player(), stored).ranked


def test_entering_a_stored_puzzle_finds_its_game_and_marks_it_seen(api, player, game):
    assert api.post("/api/v1/games/", {"puzzle": game.puzzle}).json()["code"] == game.code
    assert start(player).game != game


def test_entering_a_future_daily_does_not_give_its_link(api):
    game = make_game(status="reserved")
    reply = api.post("/api/v1/games/", {"puzzle": game.puzzle})
    assert (reply.status_code, game.code in reply.text) == (409, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("000" + PUZZLE[3:], "more than one solution"),
        ("1" + PUZZLE[1:], "1 is in row 1 twice"),
        ("4" + PUZZLE[1:], "no solution"),
        (PUZZLE[1:], "80 cells"),
        (f"{PUZZLE}\n{PUZZLE}", "more than one puzzle"),
        ("hello", "No puzzle"),
        ("1" * 20_000, "longer than"),
    ],
    ids=range(7),
)
def test_a_bad_puzzle_is_refused_with_its_cause(api, text, cause):
    reply = api.post("/api/v1/games/", {"puzzle": text})
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Game.objects.exists()


def test_a_refused_form_keeps_what_was_typed(db, client):
    reply = client.post("/own/", {"digits": CLASH})
    assert "1 is in row 1 twice" in reply.text
    assert f'name="digits" value="{CLASH}"' in reply.text


def test_the_grade_page_sends_others_to_the_link(client, game):
    assert client.get(f"/own/{game.code}/").url == f"/g/{game.code}/"


def graded(client, **form):
    reply = client.post("/own/", form)
    assert reply.status_code == 302, reply.context["error"]
    return Game.objects.get(code=reply.url.split("/")[2]).puzzle


@pytest.mark.parametrize("name", EXPECTED)
def test_the_page_gives_what_a_sample_expects(db, client, name):
    first, *others = EXPECTED[name]
    if not others and isinstance(first, str):
        assert graded(client, puzzle=text_of(name)) == first
    else:
        reply = client.post("/own/", {"puzzle": text_of(name)})
        assert reply.context["error"].code == ("several_puzzles" if others else "rounded_number")


@pytest.mark.parametrize(("text", "expected"), [(B, B), (" ", PUZZLE)])
def test_pasted_text_outranks_the_grid(db, client, text, expected):
    assert graded(client, digits=PUZZLE, puzzle=text) == expected


def test_a_short_row_is_named_and_its_text_is_kept(db, client):
    text = ROWS.replace("95.4.", "95.4")
    reply = client.post("/own/", {"puzzle": text})
    assert "Row 5 has 8 cells, not 9." in reply.text
    assert reply.context["pasted"] == text


def test_a_preview_stores_nothing(db, client):
    reply = client.post("/own/", {"puzzle": PUZZLE, "preview": "1"})
    assert reply.json()["grid"]["digits"] == PUZZLE
    assert not Game.objects.exists()


@pytest.mark.parametrize("digits", ["12", "x" * 81, "٣" * 81])
def test_a_damaged_link_opens_an_empty_grid(db, client, digits):
    assert client.get("/own/", {"digits": digits}).context["grid"]["digits"] == "0" * 81


def test_the_language_switch_of_a_refused_form_returns_to_its_digits(db, client):
    assert f'value="/own/?digits={CLASH}"' in client.post("/own/", {"puzzle": CLASH}).text


def test_a_digit_that_is_one_cell_too_far_right_is_named_first(db, client):
    text = "530070000600195000098000060800006003400803001700020006060000280000419005000080079"
    page = client.post("/own/", {"puzzle": text}).text
    assert page.index("From row 4, column 6 to row 4, column 5") < page.index("Changing or")


def test_a_missing_digit_is_suggested_and_none_is_blamed(db, client):
    for cell in (cell for cell in range(81) if B[cell] != "0"):
        reply = client.post("/own/", {"puzzle": B[:cell] + "0" + B[cell + 1 :]})
        if reply.status_code != 302:
            assert "Is a digit missing?" in reply.text
            assert "suspect" not in reply.text


def test_a_link_opens_the_grid_of_its_variants_size(db, client):
    small = "5".ljust(36, "0")
    page = client.get("/own/", {"digits": [CLASH, small], "variant": "6x6"})
    assert page.context["grid"]["digits"] == small


def test_a_title_and_an_author_stay_text_and_go_on_to_the_next_page(db, client):
    names = {"title": '"><b>Fish & chips', "author": "李雷"}
    assert "<b>Fish" not in client.post("/own/", {"digits": CLASH, **names}).text
    url = client.post("/own/", {"digits": PUZZLE, **names}).url
    assert dict(parse_qsl(urlsplit(url).query)) == names
    assert "?" not in client.post("/own/", {"digits": PUZZLE, "puzzle": B, **names}).url
