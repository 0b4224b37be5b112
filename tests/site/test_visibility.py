"""Walks every route as strangers to Vera, who has a public profile and solves of every kind."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.tokens import issue_token
from curation.sanctions import review_solve, set_off_leaderboards
from games.models import Game
from progress.profiles import set_privacy
from solves.challenges import challenge_of, take_up
from solves.models import Attempt, ModerationStatus, Unranked
from solves.play.start import start_daily
from tests.factories import complete, make_guest, make_player, solve
from tests.reading import client_of, read
from tests.route_walk import TABLE, addresses, fill, real_values, send
from tests.staged_contest import run_out, stage, win
from tests.world import World, undone

NAME = "Vera"
TIME_OF_DAY = re.compile(r"13:47:29|13:47\b(?!:)|\b1:47 p")
REASONS = re.compile(rf"\b(held|rejected)\b|{Unranked.HELD.label}|{Unranked.REJECTED.label}")
# The first two are made from the source alone, and name every reason.
SKIPPED = {"api/v1/schema/", "sw.js"} | {route for route in TABLE if TABLE[route]["GET"] == ["405"]}
NOINDEX = '<meta name="robots" content="noindex">'
TABLES = {
    "",
    "sudoku.py",
    "leaderboards/",
    "leaderboards/daily/",
    "leaderboards/ratings/",
    "g/<str:code>/",
    "result/<int:pk>/",
    "api/v1/leaderboards/<str:level>/",
    "api/v1/dailies/<str:level>/leaderboard/",
    "api/v1/games/<str:code>/leaderboard/",
    "api/v1/ratings/",
}
PROFILES = {"u/<path:username>/", "api/v1/players/<path:username>/"}
REPLAYS = {"replay/<int:pk>/", "review/<int:pk>/", "api/v1/attempts/<int:pk>/replay/"}
LINKS = {
    "challenge",
    "api/v1/challenges/<str:token>/",
    "c/<str:code>/",
    "api/v1/contests/<str:code>/",
}


class Scene:
    def __init__(self):
        self.world = world = World()
        self.vera = vera = make_player(NAME)
        self.daily = play_daily(vera, 50)
        self.held = solve(vera, 55, world.game)
        self.rejected = complete(take_up(vera, world.challenge)[0], 56)
        self.challenge = challenge_of(self.held)
        self.contest = stage(vera, world.friend, started_s=100, name="won")
        won = win(vera, self.contest)
        run_out(self.contest)
        review_solve(self.held, ModerationStatus.HELD)
        for attempt in (self.rejected, won):
            review_solve(attempt, ModerationStatus.REJECTED)
        moment = timezone.localtime().replace(hour=13, minute=47, second=29)
        Attempt.objects.filter(player=vera).update(
            finished_at=moment, started_at=moment - timedelta(seconds=20)
        )

    def stranger(self, role):
        """All but a visitor have finished two of her games, which opens her replays of them."""
        if role == "visitor":
            return Client(), []
        player = make_guest() if role == "guest" else make_player("Pat")
        if role == "token":
            client = Client(headers={"Authorization": f"Bearer {issue_token(player.user)}"})
        else:
            client = client_of(player)
        solve(player, 70, self.world.game)
        return client, [play_daily(player, 70).pk]

    def walk(self, client, own_attempts=()):
        """Each route with the text of each reply. "challenge" is a game's link with a token."""
        for route in TABLE.keys() - SKIPPED:
            values = real_values(self.world, route) | {"username": [NAME]}
            if "challenges/" in route:
                values["token"] = [self.challenge.token, self.world.challenge.token]
            if "contests/" in route or route.startswith("c/"):
                values["code"] = [self.contest.code]
            paths = addresses(self.world, route) | {fill(route, values, at) for at in (0, -1)}
            for pk in (self.daily.pk, self.held.pk, *own_attempts):
                paths.add(fill(route, values | {"pk": [pk]}))
            for path in paths:
                with undone():
                    # An address with her name comes back in links such as "Log in".
                    yield route, send(client, "GET", path, None)[1].replace(path, "")
        for challenge in (self.challenge, self.world.challenge):
            yield "challenge", client.get(challenge.get_absolute_url()).text


def play_daily(player, seconds):
    return complete(start_daily(player, "easy", timezone.localdate())[0], seconds)


def naming(pages):
    return {route for route, text in pages if NAME in text}


@pytest.fixture
def scene(db):
    return Scene()


@pytest.mark.slow
@pytest.mark.parametrize("role", ["visitor", "guest", "player"])
def test_strangers_get_no_reason_or_hour_and_search_engines_no_name(scene, role):
    pages = list(scene.walk(*scene.stranger(role)))
    assert {route for route, text in pages if REASONS.search(text)} <= {"privacy/"}
    assert {route for route, text in pages if TIME_OF_DAY.search(text)} == set()
    indexed = [(route, text) for route, text in pages if "<html" in text and NOINDEX not in text]
    assert naming(indexed) == set()
    if role == "visitor":
        assert "" in dict(indexed)
        assert naming(pages) >= PROFILES | LINKS | {"leaderboards/"}
    else:
        assert naming(pages) >= TABLES | PROFILES | REPLAYS | LINKS


@pytest.mark.slow
def test_the_walk_would_notice_reasons_and_hours_since_vera_sees_her_own(scene, client):
    client.force_login(scene.vera.user)
    pages = list(scene.walk(client))
    told = {route for route, text in pages if REASONS.search(text)}
    assert told >= PROFILES | {"challenge", "api/v1/challenges/<str:token>/"}
    assert "api/v1/me/history/" in {route for route, text in pages if TIME_OF_DAY.search(text)}


def test_others_cannot_tell_a_held_or_rejected_time_from_a_paused_one(scene, client):
    def seen():
        paths = (f"players/{NAME}/?source=link", f"challenges/{scene.challenge.token}/")
        return [client.get(f"/api/v1/{path}").json() for path in paths]

    profile, challenge = held = seen()
    assert challenge["sender"]["ranked"] is False
    assert profile["history"]["results"][0]["finished_at"] == f"{timezone.localdate()}T00:00:00Z"
    Attempt.objects.exclude(review="none").update(review="none", unranked_reason="paused")
    assert seen() == held


@pytest.mark.slow
@pytest.mark.parametrize("role", [pytest.param("visitor", marks=pytest.mark.slow), "guest"])
def test_a_closed_site_names_players_to_outsiders_only_on_a_links_own_page(scene, settings, role):
    settings.SUDOKU_SIGNUP_OPEN = False
    client, own = scene.stranger(role)
    assert naming(scene.walk(client, own)) == LINKS
    # The challenge's page also has the game's table, whose players never shared that link.
    solve(make_player("Bystander"), 40, scene.world.game)
    assert "Bystander" not in client.get(scene.challenge.get_absolute_url()).text
    for path in ("/u/%s/", "/api/v1/players/%s/"):
        assert {client.get(path % name).status_code for name in (NAME, "Olga", "Nobody")} == {401}


@pytest.mark.slow
@pytest.mark.parametrize("role", ["player", "token"])
def test_a_closed_site_names_players_to_whoever_is_logged_in(scene, settings, role):
    settings.SUDOKU_SIGNUP_OPEN = False
    wanted = TABLES | PROFILES | REPLAYS | LINKS
    if role == "token":
        wanted = {route for route in wanted if route.startswith("api/")}
    assert naming(scene.walk(*scene.stranger(role))) >= wanted


def test_a_closed_site_keeps_a_nickname_within_its_contest(player, settings):
    settings.SUDOKU_SIGNUP_OPEN = False
    nick, rival, outsider = make_guest(), make_guest(), make_guest()
    contest = stage(player, nick, rival, started_s=100)
    contest.entrants.filter(player=nick).update(nickname="Nick")
    replay = f"/replay/{win(nick, contest).pk}/"
    win(rival, contest)
    run_out(contest)
    solve(outsider, game=Game.objects.get(pk=contest.game_id))
    assert ["Nick" in read(one, replay).text for one in (rival, outsider)] == [True, False]


@pytest.mark.slow
def test_a_player_who_has_left_is_on_no_public_table(scene):
    set_privacy(scene.vera, left_leaderboards=True)
    assert naming(scene.walk(*scene.stranger("player"))) == PROFILES | REPLAYS | LINKS


def names_on(client, path="/api/v1/leaderboards/easy/"):
    return [row["username"] for row in client.get(path).json()["results"]]


def test_leaving_and_rejoining_keep_every_time(client, player):
    solve(player, 90)
    client.force_login(player.user)
    for _ in range(2):
        client.post("/me/privacy/", {"left_leaderboards": "yes"})
    solve(player, 60)
    assert names_on(client) == names_on(client, "/api/v1/ratings/") == []
    for path in ("/leaderboards/", "/leaderboards/ratings/"):
        assert "You have left the leaderboards" in client.get(path).text
    assert "Rejoin the leaderboards" in client.get("/accounts/").text
    assert '"left_leaderboards": true' in client.get("/me/data.json").getvalue().decode()
    client.post("/me/privacy/", {"left_leaderboards": "no"})
    assert client.get("/api/v1/leaderboards/easy/").json()["results"][0]["elapsed_ms"] == 60_000


def test_neither_the_players_choice_nor_a_curators_undoes_the_other(api, player):
    def leave(left):
        return api.post("/api/v1/me/privacy/", {"left_leaderboards": left}).json()

    solve(player)
    assert leave(True) == {"private": False, "left_leaderboards": True}
    for off in (True, False):
        set_off_leaderboards(player, off=off)
    assert names_on(api) == []
    set_off_leaderboards(player, off=True)
    leave(False)
    assert names_on(api) == []
    set_off_leaderboards(player, off=False)
    assert names_on(api) == [player.user.username]
    assert api.post("/api/v1/me/privacy/", {}).status_code == 400


def test_no_table_of_names_is_in_the_sitemap(db, client):
    assert "leaderboards" not in client.get("/sitemap.xml").text


def test_sign_up_says_what_is_public(db, client):
    assert "Anyone can see your name, your times" in client.get("/accounts/signup/").text
