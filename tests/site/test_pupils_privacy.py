"""Walks every route after two pupils have gone wherever they could, looking for their traces."""

import re

import pytest
from django.test import Client

from contests.making import make
from leaderboards.models import BestTime
from solves.models import Attempt, Race
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories
from tests.classroom import Classroom
from tests.reading import client_of
from tests.route_walk import addresses, all_routes, fill, real_values, send
from tests.world import World, undone

NAME = "Quillon"


@pytest.fixture
def world(db, monkeypatch):
    monkeypatch.setattr("solves.offline.kinds_to_stock", lambda _player: [("easy", "classic")])
    world = World()
    world.room = room = Classroom(NAME, "Mate")
    world.pupil = pupil = room.pupils[NAME]
    browser, work = pupil.browser(), room.set_work("Fractions day", 1, "classic")
    starts = (
        {"challenge": world.challenge.token},
        {"game": world.game.code, "collection": world.collection.code},
        {"daily": "easy"},
    )
    for start in starts:
        assert browser.post("/start/", start).status_code == 302
        world.pupils_solve = factories.complete(Attempt.objects.latest("pk"), 4321)
    browser.post(f"/api/v1/contests/{world.contest.code}/join/", {}, "application/json")
    browser.post(f"/api/v1/invitations/{world.inviting_club.invitation}/", {}, "application/json")
    browser.post("/collections/new/", {"title": NAME, "game": world.game.code})
    world.class_contest = make(room.teacher.player, "easy", "4x4", club=room.club, watch=True)
    assert (
        browser.post(
            f"/api/v1/contests/{world.class_contest.code}/join/", {}, "application/json"
        ).status_code
        == 200
    )
    attempt = factories.start(pupil.player, work.collection.games()[0])
    moves = factories.winning_moves(attempt.game.puzzle, attempt.game.answer)[:9]
    save_moves(pupil.player, attempt.pk, NewBatch(0, "first", moves))
    world.pupils_game = Attempt.objects.get(pk=attempt.pk)
    return world


def paths_to_try(world, route):
    """Olga's public things, and then the class's own."""
    values = real_values(world, route)
    attempts = [world.pupils_game.pk, world.pupils_solve.pk]
    if "clubs/" in route:
        values |= {"code": [world.room.club.code], "pk": [world.pupil.member.pk]}
    elif "contests/" in route or route.startswith("c/"):
        values |= {"code": [world.class_contest.code]}
    elif not route.startswith("admin/") or "attempt" in route:
        values |= dict.fromkeys(("pk", "object_id"), attempts)
    values |= {"username": [NAME, world.pupil.player.user.username]}
    return addresses(world, route) | {fill(route, values, index) for index in (0, -1)}


def traces(world, path, text):
    pupil = world.pupil
    secrets = {
        "name": NAME,
        "account": pupil.player.user.username,
        "code": pupil.code,
        "board": world.pupils_game.board.replace("0", ""),
        "time": "1:12:01",
        "time in ms": "4321000",
        "work": "Fractions day",
        "class": world.room.club.code,
    }
    text += re.sub(r"<[^>]*>|\D", "", text)
    return {name for name, secret in secrets.items() if secret in text and secret not in path}


@pytest.mark.slow
@pytest.mark.parametrize("role", ["visitor", "Olga", "curator", "classmate"])
def test_nothing_of_a_pupils_reaches_an_outsider_nor_their_board_a_classmate(world, role, curator):
    players = {"visitor": None, "Olga": world.owner, "curator": curator}
    client = client_of(players[role]) if role in players else world.room.pupils["Mate"].browser()
    client.raise_request_exception = False
    client.cookies["csrftoken"] = "a" * 32
    faults = []
    for route in all_routes():
        # Fair play needs a solve's time, under a name that is nobody's.
        is_judged = role == "curator" and route.startswith("admin/")
        allowed = {"account", "time"} if is_judged else set()
        allowed |= {"name", "work", "class"} if role == "classmate" else set()
        for path in paths_to_try(world, route):
            for method in ("GET", "POST"):
                with undone():
                    status, text = send(client, method, path, {})
                found = (traces(world, path, text) - allowed) | (
                    {status} if status >= 500 else set()
                )
                faults += [f"{method} {path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_walk_would_notice_since_it_finds_them_on_the_teachers_pages(world):
    teacher, url = (
        client_of(world.room.teacher.player),
        f"{world.room.url}pupils/{world.pupil.member.pk}/",
    )
    calls = [
        ("GET", url),
        ("POST", f"{url}board/"),
        ("POST", f"{url}export/"),
        ("GET", f"{world.room.url}work/"),
    ]
    found = set().union(*(traces(world, "", send(teacher, *call, {})[1]) for call in calls))
    assert found >= {"name", "account", "board", "time", "time in ms", "work", "class"}


def test_their_times_count_but_are_on_no_table_and_in_no_race(world):
    player = world.pupil.player
    assert Attempt.objects.rated().filter(player=player).count() == 3
    assert not BestTime.objects.filter(player=player, listed=True).exists()
    assert not Race.objects.filter(attempt__player=player).exists()
    assert not world.contest.entrants.filter(player=player).exists()
    assert Client().get(f"/u/{player.user.username}/").status_code == 404
