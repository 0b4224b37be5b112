import pytest

from games.models import Game
from tests.factories import make_game, make_player, start

PUZZLE = "001000090028050100000007200000000003950400000100080500003700005000004720000009000"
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
    assert reply.text.count('name="cell" value="7"') == 2


def test_the_grade_page_sends_others_to_the_link(client, game):
    assert client.get(f"/own/{game.code}/").url == f"/g/{game.code}/"
