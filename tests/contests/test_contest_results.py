"""How a contest ends, who ranks where, and what a poll shows."""

import gzip
import json
from datetime import timedelta

import pytest

from accounts.leaving import remove_player
from accounts.models import Player
from accounts.signals import listing_changed
from contests import hosting, joining, making, snapshots
from contests.describing import describe
from contests.refusals import NotHost, NotJoined
from contests.serializers import ContestSerializer, ContestStandingSerializer
from solves.models import Review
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
    assert room.solve("Ed").review == Review.HELD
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
    remove_player(room["Bo"].pk)
    hosting.start(room["Cy"], room.contest)
    assert room.table("name") == [("Cy",)]


def test_a_player_may_start_once_the_host_has_been_silent_for_three_minutes(clock):
    room = Room(clock, "Ann", "Bo")
    clock.wait(170)
    room.seen_by("Ann")
    clock.wait(170)
    with pytest.raises(NotHost):
        hosting.start(room["Bo"], room.contest)
    clock.wait(10)
    assert room.seen_by("Bo")["can_start"]
    hosting.start(room["Bo"], room.contest)
    assert room.seen_by()["state"] == "countdown"


def test_a_deleted_player_keeps_their_place_and_a_banned_one_loses_it(clock):
    room = Room(clock, "Ann", "Bo", "Cy").begin()
    for name in room.players:
        clock.wait(30)
        room.solve(name)
    assert room.seen_by()["state"] == "over"
    remove_player(room["Bo"].pk)
    Player.objects.filter(pk=room["Cy"].pk).update(must_rename=True)
    Player.objects.filter(pk=room["Ann"].pk).update(banned=True)
    listing_changed.send(Player, player=room["Ann"])
    assert room.table("name", "place", "elapsed_ms") == [
        ("Deleted player", 1, 60_000),
        (f"Player {room['Cy'].pk}", 2, 90_000),
    ]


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
    monkeypatch.setattr(snapshots, "_kept", {})
    monkeypatch.setattr(snapshots, "MOST_KEPT", 2)
    rooms = [Room(clock, name) for name in ["Ann", "Bo", "Cy"]]
    assert [room.table("name") for room in rooms] == [[("Ann",)], [("Bo",)], [("Cy",)]]
    assert len(snapshots._kept) == 2
    clock.wait(1)
    rooms[2].seen_by()
    assert len(snapshots._kept) == 1


def test_a_packed_poll_has_the_fields_of_the_schema(clock, client):
    path = f"/api/v1/contests/{Room(clock, '小明').contest.code}/"
    packed = json.loads(gzip.decompress(client.get(path, HTTP_ACCEPT_ENCODING="gzip").content))
    assert packed == client.get(path).json()
    assert set(packed) == set(ContestSerializer().fields)
    assert set(packed["standings"][0]) == set(ContestStandingSerializer().fields)
