"""Walks every route as people who are not Olga. `routes.txt` says what each of them gets."""

import re
from itertools import product
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from knox.models import AuthToken

from accounts.models import Player, User
from clubs.models import Club, Membership
from game_collections.models import Collection
from solves.models import Attempt, Batch, Challenge, CompactLog, Seen
from tests import factories
from tests.route_walk import PARAMETER, TABLE, addresses, all_routes, fill, real_values, send
from tests.world import World, undone

ROLES = ("visitor", "guest", "player", "curator")
ACCOUNTS_ADMIN = ("admin/auth/", "admin/accounts/", "admin/account/", "admin/knox/")
# These show a curator the answer, and mark the game as seen.
REVEALING = ("admin/games/game/<int:pk>/grid/", "admin/solves/attempt/<int:pk>/do/<slug:button>/")
AWKWARD = ("a\x00b", "9" * 30)
# In groups, since a view stops at the first field that it refuses.
FIELDS = ("page q name puzzle email language verdict", "date game games c lang next", "level")


@pytest.fixture
def world(db, monkeypatch):
    # Every call is undone, so each would make the whole offline stock again.
    monkeypatch.setattr("solves.offline.kinds_to_stock", lambda _player: [("easy", "classic")])
    return World()


@pytest.fixture
def own_game(db):
    return factories.make_game(seed="the walker's own")


@pytest.fixture
def client_as(request, own_game):
    def make(role):
        client = Client(raise_request_exception=False)
        client.cookies["csrftoken"] = "a" * 32
        if role == "player":
            client.force_login(factories.make_player("Pat", password=factories.PASSWORD).user)
        if role == "curator":
            client.force_login(request.getfixturevalue("curator").user)
        if role != "visitor":
            assert client.post("/start/", {"game": own_game.code}).status_code == 302
        return client

    return make


def body_for(world, path):
    """Valid, so that a refusal is for who asks. Whoever starts or prints a game may see it."""
    if path in ("/start/", "/api/v1/attempts/", "/api/v1/print/"):
        return {"game": factories.make_game(seed="anyone's").code}
    if path == "/api/v1/games/":
        return {"puzzle": factories.make_game(seed="typed in").puzzle}
    if path == "/api/v1/auth/pupil/":
        return {"code": "a wrong guess"}
    if path == "/api/v1/auth/login/":
        return {"username": "Olga", "password": "a wrong guess"}
    takes_the_same = path.startswith(("/api/", "/clubs/", "/result/"))
    return world.body_for(path) if takes_the_same else {}


def secrets_of(world):
    secrets = {
        "email": world.owner.user.email,
        "friend's email": world.friend.user.email,
        "password": world.owner.user.password,
        "token": world.token_key,
        "challenge": world.challenge.token,
        "collection code": world.collection.code,
        "club name": world.club.name,
        "club code": world.club.code,
        "invitation": world.club.invitation,
        "reserved code": world.reserved.code,
    }
    games = {"open": world.game, "solved": world.solve.game, "daily": world.daily}
    for name, game in (games | {"reserved": world.reserved, "contest": world.contest.game}).items():
        secrets |= {
            f"{name} {field}": getattr(game, field) for field in ("puzzle", "answer", "seed")
        }
        secrets[f"{name} givens"] = game.puzzle.replace("0", "")
    return secrets


def leaks(world, path, text):
    """A grid on a page has a tag for each cell, so its digits are also read without the tags."""
    text += re.sub(r"<[^>]*>|\D", "", text)
    return {
        name for name, secret in secrets_of(world).items() if secret in text and secret not in path
    }


def others_data(world):
    players = [world.owner.pk, world.friend.pk]
    tables = (
        Player.objects.filter(pk__in=players),
        User.objects.filter(player__in=players),
        AuthToken.objects.filter(user=world.owner.user),
        Attempt.objects.filter(player__in=players),
        Batch.objects.filter(attempt__player__in=players),
        CompactLog.objects.filter(attempt__player__in=players),
        Seen.objects.filter(player__in=players),
        Challenge.objects.all(),
        Collection.objects.filter(owner__in=players),
        world.collection.items.all(),
        world.collection.plays.all(),
        Club.objects.filter(pk=world.club.pk),
        Membership.objects.filter(club=world.club),
    )
    return [list(rows.order_by("pk").values()) for rows in tables]


def allowed_statuses(route, method, role):
    if method in ("PUT", "DELETE"):
        return {401, 403, 405} if "collections/" in route else {401, 404, 405}
    if route in TABLE:
        statuses = TABLE[route][method]
        return {int(statuses[min(ROLES.index(role), len(statuses) - 1)])}
    if role != "curator":
        return {302, 403} if route == "admin/login/" else {302}
    if route.startswith(ACCOUNTS_ADMIN) and "/refusedword/" not in route:
        # Django redirects these two before it asks for a permission.
        return {302, 403} if route.endswith(("<path:object_id>/", "/history/")) else {403}
    return {200, 302, 403, 404, 405}


def allowed_secrets(route, method, role, secrets):
    if role != "curator" or not route.startswith("admin/"):
        return set()
    if method == "POST" and route in REVEALING:
        of_games = ("puzzle", "answer", "seed", "givens", "reserved code")
        shown = {name for name in secrets if name.endswith(of_games)}
        return {name for name in shown if not name.startswith("contest")}
    return {"reserved code"}


def test_the_table_lists_every_route_outside_the_admin():
    assert {route for route in all_routes() if not route.startswith("admin/")} == set(TABLE)


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_each_sees_only_what_they_should_and_changes_nothing_of_anothers(world, client_as, role):
    client, before, faults = client_as(role), others_data(world), []
    players = Player.objects.count()
    for route in all_routes():
        # The API changes clubs and tokens by other methods too.
        more = ("PUT", "DELETE") if route.startswith("api/v1/") and "<" in route else ()
        for method in ("GET", "POST", *more):
            for path in addresses(world, route):
                with undone():
                    status, text = send(client, method, path, body_for(world, path))
                    found = leaks(world, path, text)
                    found -= allowed_secrets(route, method, role, found)
                    if status not in allowed_statuses(route, method, role):
                        found.add(f"status {status}")
                    if method == "GET" and Player.objects.count() != players:
                        found.add("made a guest")
                    if others_data(world) != before:
                        found.add("changed another's data")
                faults += [f"{method} {path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_walk_would_notice_secrets_since_it_finds_them_on_olgas_own_pages(world, client):
    def found(path):
        return leaks(world, path, send(client, "GET", path, None)[1])

    client.force_login(world.owner.user)
    assert "open puzzle" in found(f"/play/{world.playing.pk}/")
    assert "open givens" in found(f"/print/sheet/?games={world.game.code}")
    assert "challenge" in found(f"/result/{world.solve.pk}/")
    assert "solved answer" in found(f"/replay/{world.solve.pk}/")
    assert {"club name", "invitation"} <= found(f"/clubs/{world.club.code}/members/")
    assert "email" in found("/accounts/")


@pytest.mark.parametrize("role", ROLES)
def test_a_reserved_daily_is_out_of_reach_by_its_code_and_by_its_date(world, client_as, role):
    client, code, day = client_as(role), world.reserved.code, world.scheduled.date.isoformat()
    with_code = [route for route in TABLE if "<str:code>" in route]
    routes = [route for route in with_code if "clubs/" not in route and "contests/" not in route]
    pages = [fill(route, {"code": [code]}) for route in routes]
    calls = [
        ("GET", path, None)
        for path in (*pages, f"/print/?game={code}", f"/print/sheet/?games={code}")
    ]
    for path in ("/start/", "/api/v1/attempts/"):
        wishes = ({"game": code}, {"own": code}, {"daily": "easy", "date": day})
        calls += [("POST", path, wish) for wish in wishes]
    calls += [("POST", path, {"game": code}) for path in ("/print/", "/api/v1/print/")]
    assert {send(client, *call)[0] for call in calls} == {404}
    for path in (
        "/daily/",
        "/leaderboards/daily/",
        "/api/v1/dailies/",
        "/api/v1/dailies/easy/leaderboard/",
    ):
        assert not leaks(world, path, send(client, "GET", f"{path}?date={day}", None)[1])


@pytest.mark.parametrize(
    "query",
    [
        "solves/attempt/?queue=all&board__startswith=1",
        "solves/attempt/?queue=all&game__answer__startswith=1",
        "games/game/?answer__startswith=1",
        "games/daily/?game__puzzle__startswith=1",
    ],
)
def test_no_admin_filter_tells_a_games_digits(curator_client, query):
    assert curator_client.get(f"/admin/{query}").status_code == 400


def test_a_curator_who_looks_at_an_answer_is_not_ranked_on_that_game(
    world, curator, curator_client
):
    curator_client.post(f"/admin/games/game/{world.game.pk}/grid/")
    curator_client.post(f"/admin/solves/attempt/{world.solve.pk}/do/replay/")
    for game in (world.game, world.solve.game):
        assert factories.start(curator, game).unranked_reason == "seen"


def awkward_calls(world, route):
    real = real_values(world, route)
    path, known = fill(route, real), TABLE.get(route, {})
    methods = [method for method in ("GET", "POST") if known.get(method) != ["405"]]
    for value, method, name in product(AWKWARD, methods, PARAMETER.findall(route)):
        yield method, fill(route, real | {name: [value]}), {}
    if route.startswith("admin/") and "<" in route:
        return
    for method, names in product(methods, FIELDS):
        fields = dict.fromkeys(names.split(), AWKWARD[0])
        yield method, f"{path}?{urlencode(fields)}", fields


@pytest.mark.slow
def test_awkward_values_in_addresses_and_forms_get_no_500(world, client):
    world.owner.user.groups.add(Group.objects.get(name="Curators"))
    client.force_login(world.owner.user)
    client.cookies["csrftoken"] = "a" * 32
    client.raise_request_exception = False
    faults = set()
    for route in (route for route in all_routes() if not route.startswith(ACCOUNTS_ADMIN)):
        for call in awkward_calls(world, route):
            with undone():
                if send(client, *call)[0] >= 500:
                    faults.add(str(call))
    assert not faults, "\n".join(sorted(faults))
