"""A daily that was started before midnight, on the day after."""

import pytest
from django.utils import timezone

from front.result import daily_result
from services.finish import finish
from solves.play.finish import give_up
from solves.play.start import start_daily
from tests.clock import at
from tests.factories import complete
from tests.reading import client_of, read

SAVES = "Finish yesterday’s puzzle today to keep your streak."


def start_today(player, level="easy"):
    return start_daily(player, level, timezone.localdate())[0]


@pytest.fixture
def late(player):
    """A streak of two days, and a third day's daily that is open at midnight."""
    for day in ("2027-05-03", "2027-05-04"):
        with at(f"{day} 12:00"):
            complete(start_today(player))
    with at("2027-05-05 23:55"):
        return start_today(player)


@pytest.mark.parametrize("url", ["/daily/", "/daily/?date=2027-05-05", "/me/"])
def test_after_midnight_the_page_leads_to_the_game_that_saves_the_streak(player, late, url):
    with at("2027-05-06 00:05"):
        page = read(player, url)
    assert SAVES in page.text
    assert "does not extend" not in page.text
    assert page.links("Continue your game") == [late.get_absolute_url()]
    assert page.figures["Current streak"] == "2"


def test_the_api_names_the_game_and_solving_it_saves_the_streak(api, player, late):
    with at("2027-05-06 00:05"):
        dailies = api.get("/api/v1/dailies/").json()
        daily = dailies["open_daily"]
        assert (daily["attempt"]["id"], daily["level"]) == (late.pk, "easy")
        assert (daily["date"], daily["saves_streak"]) == ("2027-05-05", True)
        assert (
            dailies["streak"]["current"] == api.get("/api/v1/me/").json()["streak"]["current"] == 2
        )
        complete(late)
        dailies = api.get("/api/v1/dailies/").json()
        assert (dailies["open_daily"], dailies["streak"]["current"]) == (None, 3)
        assert "This day counts for your streak." in read(player, "/daily/?date=2027-05-05").text


def test_solving_todays_daily_first_does_not_drop_the_streak(api, player, late):
    with at("2027-05-06 08:00"):
        complete(start_today(player))
        assert SAVES in read(player, "/daily/").text
        assert api.get("/api/v1/dailies/").json()["streak"] == {"current": 2, "longest": 2}
        complete(late)
        assert api.get("/api/v1/dailies/").json()["streak"] == {"current": 4, "longest": 4}


@pytest.mark.parametrize(("now", "gives_up"), [("05-07 00:00", False), ("05-06 00:05", True)])
def test_the_streak_ends_once_it_cannot_be_saved(api, player, late, now, gives_up):
    with at(f"2027-{now}"):
        if gives_up:
            give_up(player, late.pk)
        dailies = api.get("/api/v1/dailies/").json()
    assert (dailies["open_daily"], dailies["streak"]) == (None, {"current": 0, "longest": 2})


def test_nothing_needs_saving_if_another_daily_of_that_day_was_solved(player, late):
    with at("2027-05-05 23:58"):
        complete(start_today(player, "medium"))
    with at("2027-05-06 00:05"):
        assert not read(player, "/daily/").links("Continue your game")


def test_with_no_streak_the_page_does_not_speak_of_saving_one(player):
    with at("2027-05-05 23:55"):
        start_today(player)
    with at("2027-05-06 00:05"):
        assert "today, and it counts for your streak." in read(player, "/daily/").text


def test_a_daily_that_was_started_a_day_late_saves_nothing(player, late):
    with at("2027-05-06 00:05"):
        give_up(player, late.pk)
        start_daily(player, "medium", late.day)
        page = read(player, "/daily/?date=2027-05-05")
    assert "Puzzles from earlier days do not add to your streak." in page.text
    assert page.figures["Current streak"] == "0"


@pytest.mark.parametrize("url", ["/", "/api/v1/dailies/", "/api/v1/dailies/?date=2027-05-05"])
def test_a_time_that_was_shown_for_the_open_daily_holds_if_the_clock_steps_back(player, late, url):
    with at("2027-05-06 00:05"):
        assert client_of(player).get(url).status_code == 200
    with at("2027-05-05 23:56"):
        assert finish(player, late.pk, late.game.answer).clock_ms == 600_000


@pytest.mark.parametrize("choice", ["keep", "pause"])
def test_a_late_finish_counts_from_its_arrival_whenever_its_time_is_chosen(
    api, player, late, choice
):
    def send(**more):
        body = {"board": late.game.answer, "finished_t": 60_000, **more}
        return api.post(f"/api/v1/attempts/{late.pk}/finish/", body).json()

    with at("2027-05-06 00:05"):
        arrived_at = timezone.now()
        assert send()["code"] == "late_finish"
        assert api.get("/api/v1/dailies/").json()["open_daily"] is None
        complete(start_today(player))
    with at("2027-05-07 09:00"):
        assert daily_result(complete(start_today(player))).streak.now == 5
        assert api.get("/api/v1/me/").json()["streak"]["current"] == 5
        assert send(late=choice)["status"] == "solved"
        assert api.get("/api/v1/me/").json()["streak"]["current"] == 5
    late.refresh_from_db()
    assert late.finished_at == arrived_at


def test_a_late_finish_that_arrives_after_the_next_day_saves_no_streak(api, late):
    with at("2027-05-07 00:05"):
        body = {"board": late.game.answer, "finished_t": 60_000}
        assert api.post(f"/api/v1/attempts/{late.pk}/finish/", body).status_code == 409
        assert api.get("/api/v1/me/").json()["streak"] == {"current": 0, "longest": 2}
