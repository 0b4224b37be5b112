import pytest

from core.paging import PAGE_SIZE
from leaderboards.keys import game_key
from leaderboards.standings import standings
from solves.play.save import pause, resume
from tests.factories import complete, make_guest, make_player, solve


def rows(reply):
    return [(row["rank"], row["username"], row["elapsed_ms"]) for row in reply.json()["results"]]


@pytest.mark.parametrize("period", ["day", "week", "month", "all"])
def test_each_player_has_one_best_time_and_ties_go_to_the_earlier(api, player, period):
    solve(make_player("Bo"), 90)
    for seconds in (120, 90, 100):
        solve(player, seconds)
    reply = api.get(f"/api/v1/leaderboards/easy/?period={period}")
    assert rows(reply) == [(1, "Bo", 90_000), (2, "Ada", 90_000)]
    assert reply.json()["me"] == {"rank": 2, "username": "Ada", "elapsed_ms": 90_000}


def test_a_solve_from_a_link_is_on_its_games_leaderboard_only(api, player, game):
    solve(player, 60, game)
    assert rows(api.get(f"/api/v1/games/{game.code}/leaderboard/")) == [(1, "Ada", 60_000)]
    assert rows(api.get("/api/v1/leaderboards/easy/")) == []


def test_a_paused_solve_is_on_none_but_in_the_statistics(api, player, attempt):
    pause(player, attempt.pk), resume(player, attempt.pk)
    complete(attempt, 30)
    assert api.get("/api/v1/leaderboards/easy/").json()["me"] is None
    easy = api.get("/api/v1/me/").json()["levels"][0]
    assert (easy["solves"], easy["best_ms"], easy["median_ms"]) == (1, None, 30_000)


def test_a_guest_sees_the_place_they_would_take_and_is_not_listed(player, game):
    guest = make_guest()
    solve(player, 90, game), solve(guest, 60, game)
    table = standings(game_key(game.pk), guest)
    assert ([(place.rank, place.who.name) for place in table.places], table.me.rank) == (
        [(1, "Ada")],
        1,
    )


def test_ones_own_place_and_neighbours_show_however_far_down(client, api, player, game):
    for seconds in range(1, PAGE_SIZE + 10):
        solve(make_player(), seconds * 10)
    solve(player, 305)
    first = api.get("/api/v1/leaderboards/easy/").json()
    assert [row["rank"] for row in first["around_me"]] == [29, 30, 31, 32, 33]
    assert rows(api.get("/api/v1/leaderboards/easy/?page=2"))[5] == (31, "Ada", 305_000)
    client.force_login(player.user)
    assert "5:05" in client.get("/leaderboards/").text


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("evil/", 404, "level"),
        ("easy/?period=year", 400, "period"),
        ("easy/?page=0", 400, "page"),
        ("easy/?page=x", 400, "page"),
        ("easy/?page=9", 404, "past the end"),
    ],
)
def test_a_senseless_query_names_the_cause(api, query, status, cause):
    reply = api.get(f"/api/v1/leaderboards/{query}")
    assert reply.status_code == status
    assert cause in reply.json()["detail"]
