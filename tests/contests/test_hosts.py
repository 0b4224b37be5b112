"""A host who watches or is away, and a contest in which nobody moves."""

from datetime import timedelta

import pytest

from contests import hosting, joining, making
from contests.refusals import AlreadyPlaying, NoPlayers, NotHost, NotJoined
from tests.contests.rooms import Clock, Room


@pytest.fixture
def clock(db, monkeypatch):
    return Clock(monkeypatch)


def test_a_host_who_watches_has_no_row_holds_nobody_up_and_hosts_the_rematch(clock):
    room = Room(clock, "Ann", "Bo", watch=True).begin()
    with pytest.raises(NotJoined):
        room.open("Ann")
    room.solve("Bo")
    assert room.seen_by()["state"] == "over"
    assert room.table("name", "points") == [("Bo", 1)]
    room.contest = making.rematch(room["Bo"], room.contest)
    seen = room.seen_by("Ann")
    assert (seen["is_host"], seen["watching"], seen["me"]) == (True, True, None)


def test_a_host_who_watches_cannot_start_alone(clock):
    room = Room(clock, "Ann", watch=True)
    assert not room.seen_by("Ann")["can_start"]
    with pytest.raises(NoPlayers):
        room.begin()


def test_only_the_host_may_watch_and_only_until_they_have_opened_the_game(clock):
    room = Room(clock, "Ann", "Bo")
    with pytest.raises(NotHost):
        joining.watch(room["Bo"], room.contest)
    joining.watch(room.host, room.contest)
    assert room.table("name") == [("Bo",)]
    joining.join(room.host, room.contest)
    room.begin().open("Ann")
    with pytest.raises(AlreadyPlaying):
        joining.watch(room.host, room.contest)


@pytest.mark.parametrize("has_begun", [False, True])
def test_one_player_stands_in_after_a_minute_until_the_host_is_back(clock, has_begun):
    room = Room(clock, "Ann", "Bo", "Cy", "Di")
    if has_begun:
        room.begin()
    clock.wait(50)
    room.seen_by("Ann")
    clock.wait(59)
    with pytest.raises(NotHost):
        hosting.start(room["Cy"], room.contest)
    clock.wait(1)
    assert [room.seen_by(name)["is_host"] for name in ("Cy", "Bo")] == [True, False]
    with pytest.raises(NotHost):
        joining.remove(room["Cy"], room.contest, room.table("id")[-1][0])
    with pytest.raises(NotHost):
        hosting.end(room["Cy"], room.contest)
    assert [room.seen_by(name)["is_host"] for name in ("Ann", "Cy")] == [True, False]


def test_a_host_who_moves_is_not_away(clock):
    room = Room(clock, "Ann", "Bo").begin()
    room.open("Ann")
    clock.wait(60)
    room.fill("Ann", right=3)
    clock.wait(59)
    with pytest.raises(NotHost):
        hosting.start(room["Bo"], room.contest)
    assert [clock.wait(seconds) or room.seen_by("Bo")["is_host"] for seconds in (0, 1)] == [0, 1]


def test_a_stand_in_may_end_it_once_only_the_absent_host_is_playing(clock):
    room = Room(clock, "Ann", "Bo", "Cy").begin()
    for name in ("Ann", "Cy"):
        room.fill(name, right=1)
    room.solve("Bo")
    clock.wait(60)
    seen = room.seen_by("Bo")
    assert (seen["is_host"], seen["can_end"]) == (True, False)
    with pytest.raises(NotHost):
        hosting.end(room["Bo"], room.contest)
    room.give_up("Cy")
    clock.wait(1)
    assert room.seen_by("Bo")["can_end"]
    hosting.end(room["Bo"], room.contest)
    assert room.seen_by()["state"] == "over"


def test_a_stand_in_cannot_end_it_before_a_rival_has_opened_the_game(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    clock.wait(60)
    hosting.start(room["Bo"], room.contest)
    clock.wait(6)
    room.open("Bo")
    room.give_up("Bo")
    with pytest.raises(NotHost):
        hosting.end(room["Bo"], room.contest)


def test_a_stand_in_who_goes_away_is_replaced_too(clock):
    room = Room(clock, "Ann", "Bo", "Cy")
    clock.wait(60)
    room.seen_by("Bo")
    clock.wait(60)
    hosting.start(room["Cy"], room.contest)
    assert not room.seen_by("Bo")["is_host"]


def test_nobody_takes_over_a_planned_contest_before_it_has_run_for_a_minute(clock):
    room = Room(clock, "Ann", "Bo", starts_at=clock.now + timedelta(hours=1))
    hosts = [clock.wait(seconds) or room.seen_by("Bo")["is_host"] for seconds in (3000, 659, 1)]
    assert hosts == [False, False, True]


def test_whoever_asks_for_the_rematch_stands_in_for_a_host_who_is_away(clock):
    room = Room(clock, "Ann", "Bo").begin()
    clock.wait(20 * 60)
    room.contest = making.rematch(room["Bo"], room.contest)
    assert room.seen_by("Bo")["can_start"]


def test_a_finisher_may_end_it_once_nobody_has_moved_for_five_minutes(clock):
    room = Room(clock, "Ann", "Bo", "Cy").begin()
    room.open("Ann")
    room.solve("Bo")
    clock.wait(100)
    room.fill("Cy", right=1)
    for seconds, refused in [(299, "Bo"), (1, "Cy")]:
        clock.wait(seconds)
        room.seen_by("Ann")
        assert not room.seen_by(refused)["can_end"]
        with pytest.raises(NotHost):
            hosting.end(room[refused], room.contest)
    assert room.seen_by("Bo")["can_end"]
    for _time in range(2):
        hosting.end(room["Bo"], room.contest)
    assert room.seen_by()["state"] == "over"
