"""A go at a game whose answer the player has been shown."""

import pytest
from django.utils import timezone

from clubs.managing import pin
from clubs.membership import create_club
from games.dailies import daily_game
from solves.models import Attempt
from solves.play.finish import give_up
from solves.play.start import mark_seen
from tests.factories import complete, make_game, solve, start
from tests.reading import read


@pytest.fixture
def daily(db):
    return daily_game("easy", timezone.localdate())


@pytest.fixture(params=["gave up", "shown as a curator"])
def second_go(request, player, daily):
    """A solve of today's daily by a player who had not solved it, but knew its answer."""
    if request.param == "gave up":
        give_up(player, start(player, daily).pk)
    else:
        mark_seen(player, [daily.pk])
        mark_seen(player, [daily.pk], with_answer=True)
    return solve(player, 20, daily)


def test_solving_a_game_again_moves_no_figure_of_the_profile(api, player, game):
    solve(player, 300, game)
    before = api.get("/api/v1/me/").json()
    for seconds in (20, 25):
        solve(player, seconds, game)
    assert api.get("/api/v1/me/").json() == before
    history = api.get("/api/v1/me/history/").json()["results"]
    assert [entry["second_go"] for entry in history] == [True, True, False]
    assert read(player, "/me/").text.count("Played again, just for fun.") == 2


def test_a_second_go_is_neither_compared_nor_compared_with(api, player, game):
    solve(player, 300, game)
    again = solve(player, 20, game)
    page = read(player, again.get_absolute_url()).text
    assert "You had seen the answer" in page
    assert "How it compares" not in page
    later = solve(player, 100, make_game(seed="later"))
    own = api.get(f"/api/v1/attempts/{later.pk}/summary/").json()["own"]
    assert (own["count"], own["median_ms"]) == (1, 300_000)


def test_the_link_warns_before_a_second_go_and_marks_it_afterwards(player, game):
    give_up(player, start(player, game).pk)
    assert "You have seen its answer too" in read(player, game.get_absolute_url()).text
    solve(player, 20, game)
    assert "Played again 0:20" in read(player, game.get_absolute_url()).text


def test_a_second_go_makes_no_streak_and_no_solved_day(api, player, second_go):
    dailies = api.get("/api/v1/dailies/").json()
    today = dailies["days"][second_go.day.day - 1]
    assert (dailies["streak"]["longest"], today["solved"], today["in_streak"]) == (0, 0, False)
    page = read(player, "/daily/").text
    assert "Played again, just for fun." in page
    assert "✓" not in page


def test_a_second_go_is_in_no_table_of_a_club(api, player, second_go):
    owner = create_club(player, "Family")
    pin(owner, second_go.game)
    url = f"/api/v1/clubs/{owner.club.code}/"
    for table in ("today/", "week/"):
        [row] = api.get(url + table).json()["results"]
        assert (row["rank"], row["solved"]) == (None, 0)
    [row] = api.get(url).json()["pinned"]["members"]
    gave_up = Attempt.objects.filter(status="given_up").exists()
    assert (row["stage"], row["elapsed_ms"]) == ("given_up" if gave_up else "knew_answer", None)
    assert "0:20" not in read(player, owner.club.get_absolute_url()).text


def test_the_daily_page_leads_to_an_open_second_go(player, daily):
    give_up(player, start(player, daily).pk)
    again = start(player, daily)
    page = read(player, "/daily/")
    assert again.get_absolute_url() in page.links()
    assert "Given up · You are playing it again" in page.text


def test_a_second_go_that_an_earlier_release_counted_keeps_only_its_streak(api, player, second_go):
    Attempt.objects.filter(pk=second_go.pk).update(streak_kept=True)
    me = api.get("/api/v1/me/").json()
    assert (me["streak"], me["solves"]) == ({"current": 1, "longest": 1}, 0)
    assert "You had seen the answer" in read(player, second_go.get_absolute_url()).text


def test_having_seen_only_the_givens_makes_no_second_go(api, player, daily):
    mark_seen(player, [daily.pk])
    assert not complete(start(player, daily)).ranked
    me = api.get("/api/v1/me/").json()
    assert (me["streak"]["current"], me["solves"]) == (1, 1)
