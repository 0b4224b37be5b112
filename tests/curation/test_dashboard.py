import re

import pytest

from curation import dashboard as figures
from curation.admin.dashboard import Axis, time_chart
from curation.dashboard import LevelFigures, dashboard
from games.models import LevelName
from ratings.models import Vote
from solves.models import Attempt
from tests.curation.crowd import plant
from tests.factories import make_game, make_player, solve, start

DASHBOARD = "/admin/games/level/dashboard/"


def test_a_new_site_has_an_empty_dashboard(curator_client):
    assert "It takes 3 players who have solved both levels" in curator_client.get(DASHBOARD).text


def test_a_level_shows_its_stock_times_rates_and_votes(curator_client, game):
    make_game(seed="fresh")
    make_game(seed="retired", status="retired")
    players = [make_player() for _ in range(5)]
    solves = [solve(player, 60 * at, game) for at, player in enumerate(players, 1)]
    Attempt.objects.filter(pk=solves[3].pk).update(status="given_up")
    Attempt.objects.filter(pk=solves[4].pk).update(helped=True, unranked_reason="help")
    solve(players[0], 20, game)
    start(make_player(), game)
    Vote.objects.create(player=players[0], game=game, verdict="too_hard")
    response = curator_client.get(DASHBOARD)
    easy = response.context["dashboard"].levels[0]
    assert (easy.stock, easy.unplayed) == (2, 1)
    assert (easy.finished, easy.gave_up, easy.helped) == (5, 1, 1)
    assert easy.times == [60_000, 120_000, 180_000]
    assert "(1 of 5" in response.text
    assert "0 about right; 1 too hard" in response.text
    assert not re.search(r"median \d|% <small>", response.text)


def test_a_median_and_a_share_are_shown_with_their_counts_once_there_are_enough(curator_client):
    plant({"easy": 60}, players=2)
    page = curator_client.get(DASHBOARD).text
    assert "median 1:00 of 10 solves" in page
    assert "0% <small>(0 of 10" in page


def test_a_busy_site_is_sampled_and_the_page_says_so(curator_client, game, monkeypatch):
    monkeypatch.setattr(figures, "SAMPLE", 2)
    for seconds in (10, 20, 30):
        solve(make_player(), seconds, game)
    assert dashboard("classic").levels[0].times == [20_000, 30_000]
    assert "latest 2 attempts" in curator_client.get(DASHBOARD).text


def test_twice_as_long_is_the_same_distance_anywhere_on_the_axis():
    axis = Axis(1000, 16_000)
    assert [axis.place(time) for time in (0, 2000, 4000, 8000, 10**9)] == [0, 25, 50, 75, 100]


@pytest.mark.parametrize("times", [[0] * 10, [60_000] * 10, [1] * 5 + [10**10] * 5])
def test_odd_times_stay_on_the_chart(times):
    (row,) = time_chart([LevelFigures(LevelName.EASY, times=times)]).rows
    assert 0 <= row.whiskers.x <= row.median <= row.whiskers.x + row.whiskers.width <= 100


def test_the_dashboard_takes_at_most_six_queries(player, game, django_assert_max_num_queries):
    solve(player)
    with django_assert_max_num_queries(6):
        dashboard("classic")


def test_the_admins_index_leads_a_curator_to_each_task(curator_client):
    tasks = curator_client.get("/admin/").text
    for page in (DASHBOARD, "/ratings/gameestimate/", "/solves/attempt/", "/admin/curation/"):
        assert page in tasks


def test_other_staff_may_not_see_the_dashboard(curator, curator_client):
    curator.user.groups.get().permissions.clear()
    assert curator_client.get(DASHBOARD).status_code == 403
    assert DASHBOARD not in curator_client.get("/admin/").text
