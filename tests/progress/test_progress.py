import re
from datetime import date

import pytest

from games.models import LevelName
from progress.charts import PLOT_BOTTOM, PLOT_TOP, activity_chart, times_chart
from solves.play.finish import give_up
from solves.play.help import take_hint
from solves.play.start import start_daily
from solves.statistics import Activity, LevelFigures
from tests.clock import at
from tests.factories import complete, make_game, make_player, solve, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def played(player):
    helped = start(player)
    take_hint(player, helped.pk)
    return {
        "helped": complete(helped, 30).pk,
        "dealt": solve(player, 90).pk,
        "link": solve(player, 200, make_game("medium")).pk,
        "given_up": give_up(player, start(player).pk).pk,
    }


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["given_up", "link", "dealt", "helped"]),
        ("level=medium", ["link"]),
        ("outcome=given_up", ["given_up"]),
        ("source=dealt&outcome=solved", ["dealt", "helped"]),
        ("ranked=true", ["link", "dealt"]),
        ("ranked=false&level=", ["given_up", "helped"]),
        ("level=master", []),
    ],
)
def test_the_history_is_filtered_alike_on_the_page_and_in_the_api(
    client, api, player, played, query, names
):
    client.force_login(player.user)
    expected = [played[name] for name in names]
    own = api.get(f"/api/v1/me/history/?{query}").json()
    assert [row["id"] for row in own["results"]] == expected
    assert api.get(f"/api/v1/players/ada/?{query}").json()["history"] == own
    shown = re.findall(r'href="/result/(\d+)/"', client.get(f"/u/Ada/?{query}").text)
    assert list(map(int, shown)) == expected


def test_the_history_gives_reasons_and_replays(client, player, played):
    client.force_login(player.user)
    page = client.get("/u/Ada/").text
    assert "You used help." in page
    assert f'href="/replay/{played["dealt"]}/"' in page
    assert f'href="/replay/{played["given_up"]}/"' not in page


@pytest.mark.parametrize("name", ["level", "outcome", "source", "ranked", "page"])
@pytest.mark.parametrize("url", ["/u/Ada/", "/api/v1/players/Ada/", "/api/v1/me/history/"])
def test_a_filter_that_makes_no_sense_is_named(api, url, name):
    response = api.get(url, {name: "soon"})
    assert response.status_code == 400
    assert f"{name}: Must be" in response.text


def test_a_profile_hands_out_no_link_to_an_unlisted_game(client, api, player):
    game = make_game(status="unlisted")
    solve(player, 60, game)
    assert game.code not in client.get("/u/Ada/").text + client.get("/api/v1/players/Ada/").text
    assert game.code in api.get("/api/v1/me/history/").text


def test_an_unranked_solve_counts_for_the_median_but_is_never_the_best(api, played):
    easy = api.get("/api/v1/me/").json()["levels"][0]
    assert (easy["solves"], easy["best_ms"], easy["median_ms"]) == (2, 90_000, 60_000)
    assert easy["recent_ms"] == [30_000, 90_000]


def test_streaks_and_activity_go_by_the_day_of_the_start(api, player):
    with at("2027-03-01 23:58"):
        late = start_daily(player, "easy", date(2027, 3, 1))[0]
    with at("2027-03-02 00:03"):
        complete(late)
        complete(start_daily(player, "easy", date(2027, 3, 2))[0])
        solve(player)
        me = api.get("/api/v1/me/").json()
    assert me["streak"] == {"current": 2, "longest": 2}
    assert me["activity"] == [
        {"date": "2027-03-01", "solves": 1},
        {"date": "2027-03-02", "solves": 2},
    ]


def test_the_chart_shows_the_level_asked_for_and_says_its_trend(client, played):
    assert "The line is the usual time, now" in client.get("/u/Ada/").text
    assert "Solve two puzzles at this level" in client.get("/u/Ada/?chart=medium").text
    assert client.get("/u/Ada/?chart=soon").status_code == 400


def test_a_game_left_open_overnight_moves_neither_the_scale_nor_the_trend():
    times = [60_000] * 75 + [50_000_000] + [60_000] * 74
    chart = times_chart(LevelFigures(LevelName.EASY, times, 60_000, "classic"))
    assert (chart.first_number, chart.dots.count("M"), chart.clipped.count("M")) == (51, 99, 1)
    assert (chart.ticks[0], chart.ticks[-1]) == ((PLOT_BOTTOM, 0), (PLOT_TOP, 60_000))
    assert set(re.findall(r" (\d+)", chart.trend)) == {str(PLOT_TOP)}


def test_times_of_zero_can_be_drawn():
    assert (
        times_chart(LevelFigures(LevelName.EASY, [0, 0], 0, "classic")).dots.count(
            f" {PLOT_BOTTOM}h0"
        )
        == 2
    )


def test_busier_days_are_darker():
    solves = {date(2027, 3, day): count for day, count in [(1, 1), (2, 2), (3, 3), (9, 40)]}
    chart = activity_chart(Activity(date(2027, 3, 1), date(2027, 3, 10), solves))
    assert [path.count("M") for path in chart.shades] == [6, 1, 2, 1]
    assert chart.solves == 46


@pytest.mark.parametrize("url", ["/u/Ada/", "/api/v1/players/Ada/"])
def test_a_profile_takes_at_most_six_queries(client, played, url, django_assert_max_num_queries):
    with django_assert_max_num_queries(6):
        assert client.get(url).status_code == 200


def test_a_private_profile_is_only_its_owners_but_its_times_stay_listed(client, api, player):
    solve(player)
    assert api.post("/api/v1/me/privacy/", {"private": True}).json()["private"] is True
    client.force_login(make_player().user)
    assert client.get("/u/Ada/").status_code == 403
    assert client.get("/api/v1/players/Ada/").json()["code"] == "private_profile"
    assert client.get("/api/v1/leaderboards/easy/").json()["results"][0]["username"] == "Ada"
    assert api.get("/api/v1/players/Ada/").json()["private"] is True


def test_the_account_page_hides_and_shows_the_profile(client, player):
    client.force_login(player.user)
    for choice, status, private in [("yes", 302, True), ("maybe", 400, True), ("no", 302, False)]:
        assert client.post("/me/privacy/", {"private": choice}).status_code == status
        player.refresh_from_db()
        assert player.private is private
