"""Contest and account actions that overlap, on PostgreSQL whichever database the suite uses."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import count, product
from threading import Barrier

import dj_database_url
import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections, transaction
from django.http import HttpResponse
from django.test import Client
from rest_framework.test import APIClient

from accounts.locks import lock_rows
from accounts.models import Player, User
from accounts.players import GUEST_KEY
from contests import hosting
from contests.joining import enter
from contests.models import Contest, Entrant
from core import deadlocks
from curation import moderation
from solves.models import Attempt
from tests import contest_play, factories

CONTEST_ACTIONS = ("join", "open", "finish", "end", "rematch")
ACTIONS = (*CONTEST_ACTIONS, "sign_up", "merge", "delete", "ban", "deactivate")
_numbers = count()


@pytest.fixture(scope="module")
def database(postgres):
    return dj_database_url.parse(postgres.create_database(migrated=True))


@pytest.fixture(autouse=True)
def _on_postgresql(database, django_db_blocker, monkeypatch):
    usual = connections["default"]
    config = connections.configure_settings({"default": dict(database)})["default"]
    monkeypatch.setitem(connections.settings, "default", config)
    connections["default"] = connections.create_connection("default")
    ContentType.objects.clear_cache()
    with django_db_blocker.unblock():
        yield
        connection.close()
    connections["default"] = usual
    ContentType.objects.clear_cache()


def account():
    return factories.make_player(f"rival{next(_numbers)}", password=factories.PASSWORD)


def browser(player=None, guest=None):
    client = APIClient()
    client.cookies["csrftoken"] = "a" * 32
    if player:
        client.force_login(player.user)
    if guest:
        session = client.session
        session[GUEST_KEY] = guest.pk
        session.save()
    return client


class Scene:
    """A guest and an account, who have both played a past contest and are in a running one.

    Each method prepares an action, and returns the call that does it.
    """

    def __init__(self, actor, *, opened):
        self.host, self.player, self.guest = account(), account(), factories.make_guest()
        self.actor, self.opened = getattr(self, actor), opened
        self.entrants = (self.host, self.player, (self.guest, "Nick"))
        self.contest = contest_play.begin(contest_play.lobby(*self.entrants))
        for player in (self.host, self.player, self.guest):
            if opened or player != self.actor:
                enter(player, self.contest.code)

    def post(self, player, path, **body):
        client = browser(guest=player) if player.is_guest else browser(player)
        return lambda: client.post(f"/api/v1/{path}", body)

    @cached_property
    def past(self):
        contest = contest_play.begin(contest_play.lobby(*self.entrants))
        hosting.end(self.host, contest)
        return contest

    def join(self):
        player = self.actor if self.opened else self.guest
        Entrant.objects.filter(contest=self.contest, player=player).update(left=True)
        return self.post(player, f"contests/{self.contest.code}/join/", nickname="Nick")

    def open(self):
        return self.post(self.actor, "attempts/", contest=self.contest.code)

    def finish(self):
        game = self.contest.game
        # The host's, if the actor has yet to open the game.
        own = Attempt.objects.filter(game=game, player=self.actor).first()
        attempt = own or Attempt.objects.get(game=game, player=self.host)
        moves = factories.winning_moves(game.puzzle, game.answer)
        body = {"board": game.answer, "revision": 0, "batch": "all", "moves": moves}
        return self.post(attempt.player, f"attempts/{attempt.pk}/finish/", **body)

    def end(self):
        return self.post(self.host, f"contests/{self.contest.code}/end/")

    def rematch(self):
        return self.post(self.host, f"contests/{self.past.code}/rematch/")

    def sign_up(self):
        body = {"username": f"new{next(_numbers)}", "password": factories.PASSWORD}
        return self.post(self.guest, "auth/register/", **body)

    def merge(self):
        client = browser(self.player, self.guest)
        body = {"keep_games": "yes"}
        return lambda: client.post("/accounts/guest-games/", body, format="multipart")

    def delete(self):
        return self.post(self.actor, "me/delete/", password=factories.PASSWORD)

    def ban(self):
        curator = User.objects.create(username=f"curator{next(_numbers)}")
        return lambda: moderation.ban(curator, self.player, banned=True)

    def deactivate(self):
        return lambda: User.objects.filter(player=self.player).update(is_active=False)


def in_thread(pool, call):
    def run():
        try:
            return call()
        finally:
            connection.close()

    return pool.submit(run)


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(0.002), count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[1] > 0


def overlap(first, second, after=1):
    """`first` stops after its first lock, until `second` has finished or waits for it."""
    locks, others = count(1), []

    def stop(execute, sql, *rest):
        result = execute(sql, *rest)
        if ("FOR NO KEY UPDATE" in sql or "FOR UPDATE" in sql) and next(locks) == after:
            others.append(in_thread(pool, second))
            # A second rematch waits inside the process, where PostgreSQL cannot see it.
            for _look in range(500):
                if others[0].done() or is_anyone_waiting():
                    break
        return result

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(stop):
        reply = first()
        assert others, "The first action took no such lock."
        return reply, others[0].result()


def check(replies, caplog):
    assert all(reply.status_code < 500 for reply in replies if isinstance(reply, HttpResponse))
    # A retry would hide a wrong order, and a failure after the commit is only logged.
    assert not [one.message for one in caplog.records if one.name != "django.request"]
    settled = Contest.objects.filter(settled=True).values("game")
    assert not Attempt.objects.open().filter(game__in=settled).exists()


@pytest.mark.parametrize(("first", "second"), list(product(ACTIONS, repeat=2)))
def test_two_actions_at_once_neither_fail_nor_leave_an_attempt_open(first, second, caplog):
    pair = {first, second}
    scene = Scene("guest" if pair & {"sign_up", "merge"} else "player", opened="open" not in pair)
    check(overlap(getattr(scene, first)(), getattr(scene, second)()), caplog)


def test_opening_the_game_as_the_host_ends_the_contest_is_refused():
    scene = Scene("player", opened=False)
    opened, _ended = overlap(scene.open(), scene.end())
    assert (opened.status_code, opened.json()["code"]) == (409, "contest_over")


def test_an_end_waits_for_an_opening_that_came_first_and_closes_its_attempt():
    scene = Scene("player", opened=False)
    opened, _ended = overlap(scene.open(), scene.end(), after=2)
    assert Attempt.objects.get(pk=opened.json()["id"]).ran_out_of_time


def test_a_guest_who_signs_up_during_a_rematch_is_in_it_under_the_new_name():
    scene = Scene("guest", opened=True)
    following, signed_up = overlap(scene.rematch(), scene.sign_up(), after=2)
    assert signed_up.json()["games_moved"]
    rows = Client().get(f"/api/v1/contests/{following.json()['code']}/").json()["standings"]
    assert [row["guest"] for row in rows] == [False] * 3


def test_logging_in_to_an_account_that_is_being_deleted_is_refused():
    scene = Scene("player", opened=True)
    body = {"username": str(scene.player), "password": factories.PASSWORD, "keep_games": True}
    _deleted, reply = overlap(scene.delete(), scene.post(scene.guest, "auth/login/", **body))
    assert reply.status_code == 401
    assert Attempt.objects.filter(player=scene.guest).exists()


@pytest.mark.parametrize(("retries", "status"), [(deadlocks.RETRIES, 201), (0, 429)])
def test_a_deadlock_is_retried_and_is_no_outage(monkeypatch, caplog, retries, status):
    monkeypatch.setattr(deadlocks, "RETRIES", retries)
    scene = Scene("guest", opened=True)
    sign_up, holding = scene.sign_up(), Barrier(2)

    def lock_in_the_wrong_order():
        with transaction.atomic(), connection.cursor() as cursor:
            # Whoever notices a deadlock is the one to be rolled back.
            cursor.execute("SET LOCAL deadlock_timeout = '1min'")
            lock_rows(Contest.objects.filter(pk=scene.contest.pk))
            holding.wait()
            while not is_anyone_waiting():
                pass
            lock_rows(Player.objects.filter(pk=scene.guest.pk))

    with ThreadPoolExecutor(1) as pool:
        rival = in_thread(pool, lock_in_the_wrong_order)
        holding.wait()
        reply = sign_up()
        rival.result()
    assert "deadlock" in caplog.text
    assert reply.status_code == status
    assert Player.objects.filter(pk=scene.guest.pk).exists() == (status == 429)
