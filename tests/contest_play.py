"""Plays contests through their verbs, for the tests of what lies around them."""

from datetime import timedelta

from django.utils import timezone

from contests.ending import settle
from contests.joining import enter, join
from contests.making import make
from contests.secrecy import follow
from tests import factories


def lobby(host, *others, club=None):
    """Each is a player, or a guest with their nickname."""
    (first, name), *rest = (one if isinstance(one, tuple) else (one, "") for one in (host, *others))
    contest = make(first, "easy", "4x4", nickname=name, club=club)
    for player, nickname in rest:
        join(player, contest, nickname)
    return contest


def begin(contest):
    """As if it had started a minute ago."""
    contest.starts_at = timezone.now() - timedelta(minutes=1)
    contest.save(update_fields=["starts_at"])
    follow(contest)
    return contest


def finish(contest, *players):
    """They all open the game, and then solve it in this order."""
    attempts = [enter(player, contest.code)[0] for player in players]
    for number, attempt in enumerate(attempts):
        factories.complete(attempt, 60 + number)
    settle(contest)
    return attempts


def played(*players, club=None):
    """A contest that is over, whose places follow the order of `players`."""
    contest = begin(lobby(*players, club=club))
    finish(contest, *(one[0] if isinstance(one, tuple) else one for one in players))
    return contest
