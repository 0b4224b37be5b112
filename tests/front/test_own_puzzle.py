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


@pytest.mark.django_db
def test_a_refused_form_keeps_what_was_typed(client):
    reply = client.post("/own/", {"cell": ["7", "7"]})
    assert "7 is in row 1 twice" in reply.text
    assert reply.text.count('value="7"') == 2


def test_the_grade_page_sends_others_to_the_link(client, game):
    assert client.get(f"/own/{game.code}/").url == f"/g/{game.code}/"


def typed(puzzle):
    return [digit.strip("0") for digit in puzzle]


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


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"puzzle": B, "edited": "grid"}, PUZZLE),
        ({"puzzle": B, "edited": "paste"}, B),
        ({"puzzle": " ", "edited": "paste"}, PUZZLE),
        ({"puzzle": B, "shown": PUZZLE}, B),
        ({"puzzle": CLASH}, PUZZLE),
        ({"puzzle": PUZZLE[1:]}, PUZZLE),
        ({"puzzle": PUZZLE}, PUZZLE),
        ({"puzzle": B, "cell": ["7"]}, B),
    ],
)
def test_the_input_last_edited_is_graded(db, client, form, expected):
    assert graded(client, **{"cell": typed(PUZZLE)} | form) == expected


def test_without_a_script_two_new_puzzles_are_both_kept_and_neither_is_graded(db, client):
    reply = client.post("/own/", {"cell": typed(PUZZLE), "puzzle": B})
    assert "different puzzles" in reply.text
    assert (reply.context["digits"], reply.context["pasted"]) == (PUZZLE, B)
    assert not Game.objects.exists()


def test_a_short_row_is_named_and_its_text_is_kept(db, client):
    text = ROWS.replace("95.4.", "95.4")
    reply = client.post("/own/", {"puzzle": text})
    assert "Row 5 has 8 cells, not 9." in reply.text
    assert reply.context["pasted"] == text


def test_a_preview_stores_nothing(db, client):
    reply = client.post("/own/", {"puzzle": PUZZLE, "preview": "1"})
    assert reply.json() == {"cells": typed(PUZZLE), "clashes": []}
    assert not Game.objects.exists()


@pytest.mark.parametrize("digits", ["12", "x" * 81, "٣" * 81])
def test_a_damaged_link_opens_an_empty_grid(db, client, digits):
    assert client.get("/own/", {"digits": digits}).context["digits"] == "0" * 81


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


def test_without_a_script_the_digits_outlast_a_visit_to_another_size(db, client):
    def tab(page, name):
        return client.get("/own/?" + dict(page.context["variants"])[name])

    small = tab(client.post("/own/", {"cell": typed(CLASH)}), "6x6")
    assert small.context["digits"] == "0" * 36
    form = {"variant": "6x6", "cell": ["5"], "digits": small.context["kept"]}
    classic = tab(client.post("/own/", form), "classic")
    assert classic.context["digits"] == CLASH
    assert tab(classic, "6x6").context["digits"] == "5".ljust(36, "0")
