from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from core.models import Counter
from solves.models import Attempt
from sudokusite import housekeeping
from tests import factories

pytestmark = pytest.mark.django_db


def last_seen(player, days):
    Player.objects.filter(pk=player.pk).update(last_visit=timezone.localdate() - timedelta(days))


def test_only_guests_idle_for_over_a_year_go_with_their_games(player, game):
    idle, recent = factories.make_guest(), factories.make_guest()
    for someone, days in [(idle, 367), (recent, 365), (player, 1000)]:
        factories.solve(someone, game=game)
        last_seen(someone, days)
    housekeeping.step()
    assert set(Player.objects.all()) == {recent, player}
    assert Attempt.objects.count() == 2


def test_a_step_is_bounded_and_says_when_more_is_left():
    for _ in range(housekeeping.GUESTS_PER_STEP + 1):
        last_seen(factories.make_guest(), 400)
    assert (housekeeping.step(), Player.objects.count()) == (True, 1)
    assert (housekeeping.step(), Player.objects.count()) == (False, 0)


def test_expired_sessions_and_counters_go():
    for key, days in [("expired", -1), ("live", 1)]:
        ends = timezone.now() + timedelta(days)
        Session.objects.create(session_key=key, expire_date=ends)
        Counter.objects.create(key=key, uses=1, ends=ends.timestamp())
    housekeeping.step()
    assert (Session.objects.get().pk, Counter.objects.get().key) == ("live", "live")
