from datetime import date

import pytest
from django.utils import timezone

from clubs.managing import pin
from games.models import Daily
from solves.models import Attempt
from tests import factories
from tests.clock import at

MONDAY, TUESDAY = "2027-03-01", "2027-03-02"


def start_daily(member, level="easy", day=None):
    day = day or timezone.localdate()
    daily = Daily.objects.filter(date=day, level=level).first() or Daily.objects.create(
        date=day, level_id=level, game=factories.make_game(level, seed=day)
    )
    return factories.start(member.player, daily.game)


def solve_daily(member, day, seconds, level="easy"):
    with at(f"{day} 12:00"):
        return factories.complete(start_daily(member, level), seconds)


@pytest.fixture
def table(client, url, player):
    def read(end="week/", day=TUESDAY):
        with at(f"{day} 23:00"):
            client.force_login(player.user)
            rows = client.get(url + end).json()["results"]
        return [(row["rank"], row["username"], row["solved"], row["time_ms"]) for row in rows]

    return read


def test_the_week_goes_by_days_then_by_time_and_equals_share_a_rank(table, bob, add_member):
    solve_daily(add_member("Cy"), MONDAY, 50)
    solve_daily(add_member("Di"), TUESDAY, 40)
    solve_daily(add_member("Ed"), TUESDAY, 40)
    for day in (MONDAY, TUESDAY):
        solve_daily(bob, day, 600)
    assert table() == [
        (1, "Bob", 2, 1_200_000),
        (2, "Di", 1, 40_000),
        (2, "Ed", 1, 40_000),
        (4, "Cy", 1, 50_000),
        (None, "Ada", 0, None),
    ]


def test_a_harder_level_is_allowed_for_and_another_solve_never_hurts(table, owner, bob):
    solve_daily(owner, MONDAY, 100)
    solve_daily(bob, MONDAY, 180, "medium")
    assert table() == [(1, "Bob", 1, 90_000), (2, "Ada", 1, 100_000)]
    solve_daily(bob, MONDAY, 5000)
    assert table() == [(1, "Bob", 1, 90_000), (2, "Ada", 1, 100_000)]


@pytest.mark.parametrize("end", ["week/", "today/"])
@pytest.mark.parametrize(
    "flaw", [{"review": "held"}, {"review": "rejected"}, {"unranked_reason": "paused"}]
)
def test_no_unranked_time_beats_a_ranked_one(table, owner, bob, end, flaw):
    Attempt.objects.filter(pk=solve_daily(owner, TUESDAY, 1).pk).update(**flaw)
    solve_daily(bob, TUESDAY, 9000)
    assert table(end) == [(1, "Bob", 1, 9_000_000), (2, "Ada", 1, None)]


def test_a_day_counts_as_it_does_for_a_streak(table, owner, bob, add_member):
    with at(f"{MONDAY} 23:58"):
        in_time, late = start_daily(owner), start_daily(bob)
    with at(f"{TUESDAY} 00:03"):
        factories.complete(in_time)
        factories.complete(start_daily(add_member("Cy"), day=date.fromisoformat(MONDAY)))
    with at("2027-03-03 00:01"):
        factories.complete(late)
    assert [row[1:3] for row in table(day="2027-03-03")] == [("Ada", 1), ("Bob", 0), ("Cy", 0)]


@pytest.mark.parametrize(
    ("sunday", "monday"), [("2027-01-03", "2027-01-04"), ("2027-03-28", "2027-03-29")]
)
def test_a_week_turns_at_the_sites_midnight_and_stays_reachable(
    settings, table, owner, bob, sunday, monday
):
    """Over New Year, and on the night after the clocks go forward."""
    settings.TIME_ZONE = "Europe/Berlin"
    for member, moment in [(owner, f"{sunday} 23:59"), (bob, f"{monday} 00:01")]:
        with at(moment):
            factories.complete(start_daily(member))
    assert [row[1:3] for row in table(day=monday)] == [("Bob", 1), ("Ada", 0)]
    assert [row[1:3] for row in table(f"week/?date={sunday}", monday)] == [("Ada", 1), ("Bob", 0)]


def test_the_week_page_links_to_the_weeks_that_exist(client, player, club, owner):
    solve_daily(owner, "2026-01-07", 60)
    with at("2026-01-14 12:00"):
        client.force_login(player.user)
        path = club.get_absolute_url() + "week/"
        now, before = client.get(path).context, client.get(path + "?date=2026-01-05").context
    assert (now["earlier"], now["later"]) == ("2026-01-05", None)
    assert (before["earlier"], before["later"]) == (None, "2026-01-12")


def test_today_shows_each_members_dailies(api, url, bob):
    factories.complete(start_daily(bob), 75)
    start_daily(bob, "medium")
    dailies = api.get(url + "today/").json()["results"][0]["dailies"]
    assert [(daily["level"], daily["stage"], daily["elapsed_ms"]) for daily in dailies[:3]] == [
        ("easy", "solved", 75_000),
        ("medium", "playing", None),
        ("hard", "not_started", None),
    ]


@pytest.mark.parametrize("day", ["soon", "2027-02-30", "0001-01-01", "2999-01-01"])
def test_a_senseless_date_is_refused_by_name(client, url, page, day):
    for root in (url, page):
        reply = client.get(f"{root}week/?date={day}")
        assert reply.status_code == 400
        assert "date: Must" in reply.text


@pytest.mark.parametrize(
    ("path", "queries"),
    [
        ("/clubs/", 3),
        ("{page}", 10),
        ("{page}week/", 7),
        ("{page}members/", 4),
        ("{page}pin/", 4),
        ("{url}", 5),
        ("{url}today/", 6),
        ("{url}week/", 5),
    ],
)
def test_queries_do_not_grow_with_members(
    client, django_assert_max_num_queries, page, url, owner, add_member, path, queries
):
    pin(owner, start_daily(owner).game)
    for newcomers in (1, 6):
        for _ in range(newcomers):
            factories.complete(start_daily(add_member()))
        with django_assert_max_num_queries(queries):
            assert client.get(path.format(page=page, url=url)).status_code == 200
