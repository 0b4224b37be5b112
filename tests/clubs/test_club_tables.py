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
        return [(row["rank"], row["username"], row["solved"], row["wins"]) for row in rows]

    return read


def test_the_week_goes_by_days_then_by_wins_and_equals_share_a_rank(table, bob, add_member):
    solve_daily(add_member("Cy"), TUESDAY, 50)
    solve_daily(add_member("Di"), TUESDAY, 40.9)
    solve_daily(add_member("Ed"), TUESDAY, 40.1)
    for day in (MONDAY, TUESDAY):
        solve_daily(bob, day, 600)
    assert table() == [
        (1, "Bob", 2, 0),
        (2, "Di", 1, 1),
        (2, "Ed", 1, 1),
        (4, "Cy", 1, 0),
        (None, "Ada", 0, 0),
    ]


@pytest.mark.parametrize("end", ["week/", "today/"])
@pytest.mark.parametrize(
    ("flaw", "rows"),
    [
        ({"review": "held"}, [(1, "Ada", 1, 1), (2, "Bob", 1, 0)]),
        ({"unranked_reason": "paused"}, [(1, "Ada", 1, 1), (2, "Bob", 1, 0)]),
        ({"unranked_reason": "help", "helped": True}, [(1, "Bob", 1, 1), (2, "Ada", 1, 0)]),
        ({"review": "rejected"}, [(1, "Bob", 1, 0), (None, "Ada", 0, 0)]),
    ],
)
def test_only_help_or_a_rejection_loses_the_faster_time_its_win(table, owner, bob, end, flaw, rows):
    Attempt.objects.filter(pk=solve_daily(owner, TUESDAY, 100).pk).update(**flaw)
    solve_daily(bob, TUESDAY, 9000)
    assert table(end) == rows


def test_any_puzzle_counts_on_the_day_of_its_finish_with_its_real_time(api, url, bob):
    with at("2026-03-01 23:58"):
        attempt = factories.start(bob.player, factories.make_game("medium"))
    with at("2026-03-02 00:03"):
        factories.complete(attempt, 130)
    row = api.get(url + "week/?date=2026-03-02").json()["results"][0]
    assert row["days"][0] == {"date": "2026-03-02", "solved": True, "time_ms": 130_000}
    assert (row["solved"], row["timed"], row["time_ms"]) == (1, 1, 130_000)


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
        ("{page}", 15),
        ("{page}week/", 7),
        ("{page}members/", 4),
        ("{page}pin/", 4),
        ("{url}", 7),
        ("{url}today/", 12),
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
