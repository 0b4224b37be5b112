"""Walks every route with a contest's game, as someone who has every right but has not solved it."""

import re

import pytest
from django.test import Client

from accounts.models import User
from contests.joining import enter
from solves.challenges import challenge_of
from solves.play.finish import give_up
from tests import factories
from tests.route_walk import PARAMETER, TABLE, all_routes, fill, is_of_contest, real_values, send
from tests.staged_contest import run_out, stage, win
from tests.world import World, undone

pytestmark = pytest.mark.slow

# These are slow, and read no game.
SAME_FOR_EVERYONE = ("api/v1/schema", "learn/", "offline/", "sudoku.py", "sw.js")
# These take a game, or its givens, in their body.
TAKING_A_GAME = ("/start/", "/api/v1/attempts/", "/print/", "/api/v1/print/", "/pin/")


@pytest.fixture
def world(db, monkeypatch):
    monkeypatch.setattr("solves.offline.kinds_to_stock", lambda _player: [])
    return World()


def as_admin(player):
    User.objects.filter(pk=player.user.pk).update(is_staff=True, is_superuser=True)
    client = Client(raise_request_exception=False)
    client.cookies["csrftoken"] = "a" * 32
    client.force_login(player.user)
    return client


def values_for(world, route, contest, attempts, token):
    values = real_values(world, route) | {"level": ["easy"], "username": ["Finn"]}
    if is_of_contest(route) and "clubs/" not in route:
        ids = dict.fromkeys(("pk", "object_id"), (contest.pk,))
        return values | ids | {"code": [contest.code]}
    if "clubs/" in route:
        return values
    ids = [contest.game_id] if "games/" in route else [one.pk for one in attempts]
    values |= dict.fromkeys(("pk", "id", "object_id"), ids) if ids else {}
    return values | {"code": [contest.game.code], "token": [token]}


def bodies_for(path, contest, token):
    game = contest.game
    if path.endswith(TAKING_A_GAME):
        ways = [{"game": game.code}, {"own": game.code}, {"challenge": token}]
        ways += [{"contest": contest.code}]
        return [way | more for way in ways for more in ({}, {"relaxed": "1"}, {"answers": "1"})]
    if path == "/admin/games/game/":
        return [{"action": "export_action", "_selected_action": game.pk, "format": "csv"}]
    return [{"password": factories.PASSWORD} if "export" in path else {}]


def calls(world, contest, attempts=(), token="none"):
    for route in all_routes():
        if route.startswith(SAME_FOR_EVERYONE):
            continue
        values = values_for(world, route, contest, attempts, token)
        methods = [one for one in ("GET", "POST") if TABLE.get(route, {}).get(one) != ["405"]]
        if route.startswith("admin/") and not re.search("games/game|solves/|contests/", route):
            # The rest of the admin takes no game, so only its lists could show one.
            methods = [] if PARAMETER.search(route) else ["GET"]
        query = f"?games={contest.game.code}&answers=1" if route == "print/sheet/" else ""
        for path in {fill(route, values, index) for index in (0, -1)}:
            for method in methods:
                for body in bodies_for(path, contest, token) if method == "POST" else [None]:
                    yield method, path + query, body


def walk(client, game, all_calls):
    """The addresses that showed each of the game's secrets, and those that failed."""
    secrets = {"answer": game.answer, "seed": game.seed, "puzzle": game.puzzle}
    found = {}
    for method, path, body in all_calls:
        with undone():
            status, text = send(client, method, path, body)
        text += re.sub(r"<[^>]*>|[^\d<]+", "", text)
        names = {name for name, secret in secrets.items() if secret in text}
        names |= {"puzzle"} if game.puzzle.replace("0", "") in text else set()
        for name in names | ({"error"} if status >= 500 else set()):
            found.setdefault(name, set()).add(path)
    return found


def test_not_even_a_host_who_is_an_admin_gets_a_digit_before_the_start(world):
    contest = stage(world.owner, world.friend, started_s=-600)
    assert walk(as_admin(world.owner), contest.game, calls(world, contest)) == {}


@pytest.mark.parametrize("gives_up", [False, True])
def test_nobody_gets_the_answer_before_solving_the_game_or_the_contests_end(world, gives_up):
    slow = factories.make_player()
    contest = stage(world.owner, world.friend, slow, started_s=90)
    enter(slow, contest.code)
    solve, own = win(world.friend, contest), enter(world.owner, contest.code)[0]
    if gives_up:
        give_up(world.owner, own.pk)
    client = as_admin(world.owner)
    every_call = list(calls(world, contest, [own, solve], challenge_of(solve).token))
    # The admin does not depend on the walker's own attempt, so it is walked once.
    walked = [call for call in every_call if gives_up or not call[1].startswith("/admin/")]
    found = walk(client, contest.game, walked)
    assert found.pop("puzzle")
    assert found == {}

    # The same calls would have noticed the answer, since they find it after the end.
    run_out(contest)
    telling = {
        f"/result/{own.pk}/",
        f"/replay/{solve.pk}/",
        f"/api/v1/attempts/{own.pk}/",
        f"/admin/games/game/{contest.game_id}/grid/",
    }
    again = [call for call in every_call if call[1] in telling]
    assert walk(client, contest.game, again)["answer"] == telling
