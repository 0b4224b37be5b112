import pytest

from tests.factories import solve, start


def test_printing_marks_a_game_as_seen(api, player, game):
    printed = api.post("/api/v1/print/", {"game": game.code}).json()["games"]
    assert [one["puzzle"] for one in printed] == [game.puzzle]
    assert start(player, game).unranked_reason == "seen"


def test_a_sheet_holds_games_that_the_player_had_not_seen(api, player):
    seen = solve(player).game.code
    printed = api.post("/api/v1/print/", {"level": "easy", "count": 6}).json()["games"]
    assert len({one["code"] for one in printed} - {seen}) == 6


def test_a_sheets_address_shows_no_digits_to_anyone_else(client, player, game):
    url = client.post("/print/", {"game": game.code}).url
    assert client.get(url).status_code == 200
    client.force_login(player.user)
    assert client.get(url).status_code == 403


@pytest.mark.parametrize("wish", [{"level": "easy", "count": 3}, {"level": "evil"}, {}])
def test_a_senseless_sheet_is_refused(api, wish):
    assert api.post("/api/v1/print/", wish).json()["code"] == "invalid"
