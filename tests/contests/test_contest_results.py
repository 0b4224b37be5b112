"""How a contest ends, who ranks where, and what a poll shows."""

import gzip
import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Player
from accounts.signals import listing_changed
from contests import hosting, joining, making, polling
from contests.models import Contest, Entrant
from contests.polling import describe
from contests.refusals import NotJoined
from contests.serializers import ContestSerializer, ContestStandingSerializer
from core import jobs
from curation.sanctions import review_solve, set_banned
from services.deletion import delete_player
from solves.models import Attempt, ModerationStatus
from tests import factories
from tests.contests.rooms import Clock, Room


@pytest.fixture
def clock(db, monkeypatch):
    return Clock(monkeypatch)


def test_a_planned_contest_runs_by_the_clock_alone(clock):
    room = Room(clock, "Ann", minutes=5, starts_at=clock.now + timedelta(seconds=60))
    states = []
    for seconds in [54, 1, 5, 299, 1]:
        clock.wait(seconds)
        states.append(room.seen_by()["state"])
    assert states == ["lobby", "countdown", "playing", "playing", "over"]


@pytest.mark.parametrize("by_host", [True, False])
def test_finishers_rank_by_time_the_rest_by_right_cells_and_giving_up_last(
    clock, settings, by_host
):
    settings.SUDOKU_MIN_MS_PER_CELL = 200
    room = Room(clock, "Ann", "Bo", "Cy", "Di", "Ed").begin()
    room.fill("Ann", right=20)
    room.give_up("Ann")
    room.fill("Bo", right=2, wrong=8)
    room.fill("Cy", right=5)
    clock.wait(1)
    assert room.solve("Ed").review == ModerationStatus.HELD
    clock.wait(99)
    room.solve("Di")
    assert room.table("name", "right") == [(name, None) for name in ["Ed", "Di", "Bo", "Cy", "Ann"]]
    if by_host:
        hosting.end(room.host, room.contest)
    else:
        clock.wait(1100)
    blanks = room.contest.game.blanks
    assert room.table("name", "right", "elapsed_ms", "points") == [
        ("Ed", blanks, 1000, 5),
        ("Di", blanks, 100_000, 4),
        ("Cy", 5, None, 3),
        ("Bo", 2, None, 2),
        ("Ann", 20, None, 0),
    ]


def test_someone_who_has_not_opened_the_game_holds_it_up_for_two_minutes(clock):
    room = Room(clock, "Ann", "Bo").begin()
    clock.wait(60)
    room.solve("Bo")
    clock.wait(59)
    assert room.seen_by()["state"] == "playing"
    clock.wait(1)
    assert room.seen_by()["state"] == "over"


def test_a_latecomers_clock_has_run_and_the_last_finish_ends_the_contest(clock):
    room = Room(clock, "Ann").begin()
    room.open("Ann")
    clock.wait(300)
    room.players["Bo"] = factories.make_player("Bo")
    joining.join(room["Bo"], room.contest)
    room.give_up("Ann")
    clock.wait(60)
    room.solve("Bo")
    assert room.seen_by()["state"] == "over"
    assert room.table("name", "elapsed_ms") == [("Bo", 360_000), ("Ann", None)]


def test_one_rematch_brings_everyone_along_and_points_add_up(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    for order in [["Ann", "Bo", "Cy"], ["Cy", "Ann", "Bo"]]:
        room.begin()
        for name in order:
            clock.wait(30)
            room.solve(name)
        played = room.contest
        [room.contest] = {making.rematch(room[name], played) for name in order}
        assert describe(played, None)["rematch"] == room.contest.code
    assert room.table("name", "total_points") == [("Ann", 5), ("Cy", 4), ("Bo", 3)]
    with pytest.raises(NotJoined):
        making.rematch(factories.make_player(), played)


def test_a_host_who_leaves_or_is_deleted_passes_the_hosting_on(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    joining.leave(room["Ann"], room.contest)
    assert room.seen_by("Bo")["is_host"]
    delete_player(room["Bo"])
    hosting.start(room["Cy"], room.contest)
    assert room.table("name") == [("Cy",)]


def test_a_deleted_player_keeps_their_place_and_a_banned_one_loses_it(clock):
    room = Room(clock, "Ann", "Bo", "Cy").begin()
    for name in room.players:
        clock.wait(30)
        room.solve(name)
    assert room.seen_by()["state"] == "over"
    delete_player(room["Bo"])
    Player.objects.filter(pk=room["Cy"].pk).update(must_rename=True)
    Player.objects.filter(pk=room["Ann"].pk).update(banned=True)
    listing_changed.send(Player, player=room["Ann"])
    assert room.table("name", "place", "elapsed_ms") == [
        ("Deleted player", 1, None),
        (f"Player {room['Cy'].pk}", 2, 90_000),
    ]


def race(room, *names):
    """They solve it in this order, half a minute apart. Returns the solves."""
    room.begin()
    for name in names:
        room.open(name)
    return [room.clock.wait(30) or room.solve(name) for name in names]


def totals(room):
    return [(total["name"], total["points"]) for total in room.seen_by()["series"]]


@pytest.mark.parametrize("is_over", [True, False])
def test_deleted_players_times_are_erased_and_their_order_survives_a_ban(clock, is_over):
    room = Room(clock, "Ann", "Bo", "Cy", "Di")
    race(room, "Cy", "Di", "Ann", *["Bo"] * is_over)
    delete_player(room["Ann"])
    delete_player(room["Di"])
    if not is_over:
        room.solve("Bo")
    set_banned(room["Cy"], banned=True)
    ann, bo, _cy, di = Entrant.objects.order_by("pk")
    assert room.table("id", "place", "time") == [
        (di.pk, 1, None),
        (ann.pk, 2, None),
        (bo.pk, 3, "2:00" if is_over else "1:30"),
    ]
    assert (ann.elapsed_ms, di.elapsed_ms) == (None, None)


def test_a_rejected_solve_loses_its_place_and_its_carried_points_until_that_is_undone(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    first, [solve, *_others] = room.contest, race(room, "Ann", "Bo", "Cy")
    room.contest = making.rematch(room.host, first)

    review_solve(solve, ModerationStatus.REJECTED)
    assert totals(room) == [("Bo", 3), ("Cy", 2), ("Ann", 0)]
    rows = describe(first, None)["standings"]
    assert [(row["name"], row["place"], row["elapsed_ms"]) for row in rows] == [
        ("Bo", 1, 60_000),
        ("Cy", 2, 90_000),
        ("Ann", 3, None),
    ]

    review_solve(solve, ModerationStatus.NONE)
    assert totals(room) == [("Ann", 3), ("Bo", 2), ("Cy", 1)]
    assert describe(first, None)["standings"][0]["elapsed_ms"] == 30_000


def test_a_solve_that_is_rejected_before_the_end_stays_last_when_its_player_is_deleted(clock):
    room = Room(clock, "Ann", "Bo")
    review_solve(race(room, "Ann")[0], ModerationStatus.REJECTED)
    assert room.table("name") == [("Bo",), ("Ann",)]
    delete_player(room["Ann"])
    room.solve("Bo")
    assert room.table("name", "points") == [("Bo", 2), ("Deleted player", 0)]


def test_an_upgrade_mends_what_an_earlier_release_stored(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    _cy, bo, _ann = race(room, "Cy", "Bo", "Ann")
    room.seen_by()
    Attempt.objects.filter(pk=bo.pk).update(review=ModerationStatus.REJECTED)
    Entrant.objects.filter(player=room["Cy"]).update(player=None, attempt=None)
    import_module("contests.migrations.0003_mend_results").mend_results(apps, None)
    jobs.finish_all()
    stored = Entrant.objects.order_by("place").values_list("player", "points", "elapsed_ms")
    assert list(stored) == [(None, 3, None), (room.host.pk, 2, 90_000), (bo.player_id, 0, 60_000)]


def test_a_ban_changes_the_points_that_were_carried_into_a_rematch(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    race(room, "Ann", "Bo", "Cy")
    room.contest = making.rematch(room.host, room.contest)
    set_banned(room["Bo"], banned=True)
    assert totals(room) == [("Ann", 2), ("Cy", 1)]


def test_a_board_with_no_right_digit_gets_no_points_and_no_podium(clock, client):
    room = Room(clock, "Ann", "Bo", "Cy", "Di", "Ed")
    race(room, "Ann")
    room.open("Bo")
    room.fill("Cy", right=0, wrong=3)
    room.give_up("Di")
    hosting.end(room.host, room.contest)
    assert room.table("place", "points") == [(1, 5), *[(5, 0)] * 4]
    podium = client.get(room.contest.get_absolute_url()).context["podium"]
    assert [row and row["name"] for row in podium] == ["Ann", None, None]


def test_times_within_one_second_show_the_digits_that_tell_them_apart(clock):
    room = Room(clock, "Ann", "Bo", "Cy", "Di", "Ed").begin()
    for name, seconds in zip(room.players, [39.2, 0.5, 1.5, 0.03, 5], strict=True):
        clock.wait(seconds)
        room.solve(name)
    assert room.table("time") == [("0:39.2",), ("0:39.7",), ("0:41.20",), ("0:41.23",), ("0:46",)]


def test_a_series_shows_its_leader_even_if_they_sit_out(clock, client):
    room = Room(clock, "Ann", "Bo", "Cy")
    race(room, "Cy", "Ann", "Bo")
    room.contest = making.rematch(room.host, room.contest)
    joining.leave(room["Cy"], room.contest)
    assert totals(room) == [("Cy", 3), ("Ann", 2), ("Bo", 1)]
    race(room, "Ann", "Bo")
    assert totals(room) == [("Ann", 4), ("Cy", 3), ("Bo", 2)]
    assert '<bdi id="leaders">Ann</bdi>' in client.get(room.contest.get_absolute_url()).text


def test_a_move_shows_to_its_player_at_once_and_to_others_in_a_second(
    clock, django_assert_max_num_queries
):
    room = Room(clock, "Ann", "Bo").begin()
    room.seen_by("Bo")
    room.fill("Ann", right=3, wrong=1)
    with django_assert_max_num_queries(1):
        assert room.seen_by("Ann")["standings"][0]["filled"] == 4
    clock.wait(1)
    assert room.table("name", "filled") == [("Ann", 4), ("Bo", 0)]


def test_a_process_keeps_few_snapshots_and_drops_the_old(clock, monkeypatch):
    monkeypatch.setattr(polling, "MAX_KEPT", 2)

    def is_kept(room):
        contest = Contest.objects.get(pk=room.contest.pk)
        return polling.snapshot_of(contest) is polling.snapshot_of(contest)

    rooms = [Room(clock, name) for name in ["Ann", "Bo", "Cy"]]
    rooms[0].seen_by()  # It drops what other tests have left.
    clock.wait(1)
    assert [is_kept(room) for room in rooms] == [True, True, False]
    clock.wait(1)
    assert is_kept(rooms[2])


def test_a_packed_poll_has_the_fields_of_the_schema(clock, client):
    path = f"/api/v1/contests/{Room(clock, '小明').contest.code}/"
    packed = json.loads(gzip.decompress(client.get(path, HTTP_ACCEPT_ENCODING="gzip").content))
    assert packed == client.get(path).json()
    assert set(packed) == set(ContestSerializer().fields)
    assert set(packed["standings"][0]) == set(ContestStandingSerializer().fields)
