"""Starting and ending a contest, and what happens when its host goes silent."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from contests.access import host_of, lock, record_change, require_host
from contests.ending import close, settle
from contests.models import COUNTDOWN, Contest, State
from contests.refusals import ContestOver, NotHost
from contests.secrecy import follow

# How long a player waits in the lobby for a host who is not there, before they may start it.
PATIENCE = timedelta(minutes=3)
_SEEN_EVERY = timedelta(seconds=30)


def start(player: Player, contest: Contest) -> None:
    """Begins the countdown, even ahead of a planned time. Starting twice changes nothing."""
    settle(contest)
    with transaction.atomic():
        lock(contest)
        now = timezone.now()
        if host_of(contest) != player.pk:
            entrant = contest.entrants.active().filter(player=player).first()
            if entrant is None or not _has_waited(contest, entrant.joined_at, now):
                raise NotHost
            if contest.state(now) == State.LOBBY and contest.starts_at:
                raise NotHost
        if contest.state(now) == State.OVER:
            raise ContestOver
        if contest.state(now) == State.LOBBY:
            record_change(contest, starts_at=now + COUNTDOWN)
            follow(contest)


def end(player: Player, contest: Contest) -> None:
    """Before the start, this calls the contest off. Ending twice changes nothing."""
    settle(contest)
    with transaction.atomic():
        require_host(player, lock(contest))
        now = timezone.now()
        if contest.state(now) != State.OVER:
            close(contest, now)
    settle(contest)


def may_stand_in(contest: Contest, joined_at: datetime, now: datetime) -> bool:
    """Whether a player may start it for a silent host. A planned contest starts by itself."""
    return contest.starts_at is None and _has_waited(contest, joined_at, now)


def host_is_silent(contest: Contest, now: datetime) -> bool:
    return now - contest.host_seen_at >= PATIENCE


def note_host_seen(contest: Contest, now: datetime) -> None:
    """Few of the host's polls write."""
    if now - contest.host_seen_at >= _SEEN_EVERY:
        Contest.objects.filter(pk=contest.pk).update(host_seen_at=now)
        contest.host_seen_at = now


def _has_waited(contest: Contest, joined_at: datetime, now: datetime) -> bool:
    return host_is_silent(contest, now) and now - joined_at >= PATIENCE
