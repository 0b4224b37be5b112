from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.dailies import daily_game, time_to_next
from games.models import Daily, Game
from solves.dailies import Streak, streak_of, streak_record
from solves.play.save import pause, resume
from solves.play.start import start_daily
from tests.clock import at
from tests.factories import complete, make_game, make_player, start
from tests.parallel import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _berlin(settings):
    settings.TIME_ZONE = "Europe/Berlin"


def play(player, started, finished=None, day=None):
    with at(started):
        attempt, _ = start_daily(player, "easy", day or timezone.localdate())
    with at(finished or started):
        return complete(attempt)


def streak(player, when):
    with at(when):
        return streak_of(streak_record(player).days)


def names(api, url):
    return [row["username"] for row in api.get(f"/api/v1/{url}").json()["results"]]


def test_everyone_gets_the_same_daily_and_it_is_never_dealt(api, api_as):
    first = api.post("/api/v1/attempts/", {"daily": "hard"}).json()
    second = api_as(make_player()).post("/api/v1/attempts/", {"daily": "hard"}).json()
    assert first["puzzle"] == second["puzzle"]
    assert not Game.objects.dealable().exists()


def test_a_daily_started_at_2358_belongs_to_its_first_day(api, player):
    play(player, "2027-05-05 23:58", "2027-05-06 00:03")
    assert streak_record(player).days == {date(2027, 5, 5)}
    with at("2027-05-06 00:04"):
        for url in ("dailies/easy/leaderboard/?", "leaderboards/easy/?period=day&"):
            assert (names(api, f"{url}date=2027-05-05"), names(api, url)) == (["Ada"], [])


@pytest.mark.parametrize(("finished", "days"), [("2027-05-06 23:59", 1), ("2027-05-07 00:01", 0)])
def test_a_day_counts_if_solved_by_the_end_of_the_next(player, finished, days):
    play(player, "2027-05-05 12:00", finished)
    assert len(streak_record(player).days) == days


@pytest.mark.parametrize("first", [date(2027, 3, 27), date(2027, 10, 30), date(2026, 12, 31)])
def test_a_streak_crosses_daylight_saving_and_new_year_and_ends_on_a_missed_day(player, first):
    days = [first + timedelta(days=step) for step in range(5)]
    for day, time in zip(days, ("23:59", "00:00", "23:59"), strict=False):
        play(player, f"{day} {time}")
    assert streak(player, f"{days[3]} 23:59") == Streak(current=3, longest=3)
    assert streak(player, f"{days[4]} 00:00") == Streak(current=0, longest=3)


@pytest.mark.parametrize(("day", "hours"), [("2027-03-28", 23), ("2027-10-31", 25)])
def test_the_countdown_knows_short_and_long_days(day, hours):
    with at(f"{day} 00:00"):
        assert time_to_next(timezone.now()) == timedelta(hours=hours)


def test_new_years_week_is_one_week_in_two_months(api):
    play(make_player("Sun"), "2026-12-27 23:59")
    play(make_player("Mon"), "2026-12-28 00:00")
    play(make_player("Jan"), "2027-01-03 23:59")
    with at("2027-01-03 23:59"):
        assert names(api, "leaderboards/easy/?period=week") == ["Mon", "Jan"]
        assert names(api, "leaderboards/easy/?period=month") == ["Jan"]
    with at("2027-01-04 00:00"):
        assert names(api, "leaderboards/easy/?period=week") == []


def test_a_paused_daily_keeps_the_streak(api, player):
    attempt, _ = start_daily(player, "easy", timezone.localdate())
    pause(player, attempt.pk), resume(player, attempt.pk)
    complete(attempt)
    assert api.get("/api/v1/dailies/").json()["streak"] == {"current": 1, "longest": 1}


def test_todays_daily_counts_from_its_link_too(api, player):
    complete(start(player, daily_game("easy", timezone.localdate())))
    assert names(api, "dailies/easy/leaderboard/") == names(api, "leaderboards/easy/") == ["Ada"]


def test_a_past_daily_is_ranked_on_its_game_alone(api, player):
    play(make_player("Bo"), "2027-05-01 12:00")
    solve = play(player, "2027-05-09 12:00", day=date(2027, 5, 3))
    with at("2027-05-09 12:00"):
        assert names(api, f"games/{solve.game.code}/leaderboard/") == ["Ada"]
        assert names(api, "leaderboards/easy/") == ["Bo"]
        third = api.get("/api/v1/dailies/").json()["days"][2]
    assert third == {"date": "2027-05-03", "playable": True, "solved": 1, "in_streak": False}


def test_tomorrows_daily_cannot_be_reached_early(api, client):
    tomorrow = timezone.localdate() + timedelta(days=1)
    game = make_game(status="reserved")
    Daily.objects.create(date=tomorrow, level_id="easy", game=game)
    replies = [
        api.post("/api/v1/attempts/", {"daily": "easy", "date": str(tomorrow)}),
        api.post("/api/v1/attempts/", {"game": game.code}),
        client.get(f"/daily/?date={tomorrow}"),
        client.get(f"/g/{game.code}/"),
    ]
    assert {reply.status_code for reply in replies} == {404}
    with at(f"{tomorrow} 00:00"):
        assert api.post("/api/v1/attempts/", {"daily": "easy"}).json()["game"] == game.code
        assert client.get(f"/g/{game.code}/").status_code == 200


@pytest.mark.parametrize(
    ("day", "status"), [("2001-01-01", 404), ("2027-02-30", 400), ("0001-01-01", 400), ("x", 400)]
)
def test_a_senseless_date_names_the_cause(api, day, status):
    started = api.post("/api/v1/attempts/", {"daily": "easy", "date": day})
    for reply in (started, api.get(f"/api/v1/dailies/?date={day}")):
        assert reply.status_code == status
        assert "date" in reply.json()["detail"]


@pytest.mark.django_db(transaction=True)
def test_parallel_first_requests_make_one_daily():
    assert len(set(at_once(lambda: daily_game("easy", timezone.localdate()).pk))) == 1
    assert Game.objects.count() == 1
