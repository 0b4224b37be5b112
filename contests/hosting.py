"""Starting and ending a contest, and who does so when its host is away."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from contests.access import host_of, lock, record_change
from contests.ending import close, settle
from contests.models import COUNTDOWN, Contest, State
from contests.refusals import ContestOver, NoPlayers, NotHost
from contests.secrecy import follow
from contests.standings import Standing, read_rows

# How long a player waits for a host who is not there, before standing in for them.
PATIENCE = timedelta(minutes=1)
# With no move by anyone for this long, whoever has finished may end the contest.
STALLED_AFTER = timedelta(minutes=5)
_SEEN_EVERY = timedelta(seconds=10)


def start(player: Player, contest: Contest) -> None:
    """Begins the countdown, even ahead of a planned time. Starting twice changes nothing."""
    settle(contest)
    with transaction.atomic():
        if not take_charge(player, contest):
            raise NotHost
        now = timezone.now()
        if contest.state(now) == State.OVER:
            raise ContestOver
        if contest.state(now) == State.LOBBY:
            if not contest.entrants.active().filter(watching=False).exists():
                raise NoPlayers
            record_change(contest, starts_at=now + COUNTDOWN)
            follow(contest)


def end(player: Player, contest: Contest) -> None:
    """Before the start, this calls the contest off. Ending twice changes nothing."""
    settle(contest)
    with transaction.atomic():
        take_charge(player, contest)
        now = timezone.now()
        is_over = contest.state(now) == State.OVER
        if (host_id := host_of(contest)) != player.pk:
            rows = read_rows(contest, final=False)
            own = next((row for row in rows if row.player_id == player.pk and row.shown), None)
            if not (own and own.may_end and (is_over or waits_in_vain(own, rows, host_id, now))):
                raise NotHost
        if not is_over:
            close(contest, now)
    settle(contest)


@transaction.atomic
def take_charge(player: Player, contest: Contest) -> bool:
    """Locks the contest, and says whether this player runs it.

    A player stands in for a host who is away. The host takes it back by being there again.
    A stand-in is a rival too, so they can start the contest but cut nobody else's game short.
    """
    lock(contest)
    now = timezone.now()
    entrant = contest.entrants.active().filter(player=player).first()
    if entrant is None or player.is_pupil:
        return False
    stand_ins = contest.entrants.filter(stands_in=True)
    if (host_id := host_of(contest)) == player.pk:
        if stand_ins.update(stands_in=False):
            record_change(contest)
    elif not entrant.stands_in:
        leading = contest.entrants.filter(Q(player=host_id) | Q(stands_in=True))
        moves = leading.values_list("attempt__active_at", flat=True)
        if not may_stand_in(contest, entrant.joined_at, moves, now):
            return False
        stand_ins.update(stands_in=False)
        contest.entrants.filter(pk=entrant.pk).update(stands_in=True)
        record_change(contest)
    note_host_seen(contest, now)
    return True


def may_stand_in(
    contest: Contest, joined_at: datetime, moves: Iterable[datetime | None], now: datetime
) -> bool:
    """`moves` are the last of the host and of any stand-in, who are there while they play.

    A planned contest starts by itself, so its host is not missed until it has begun.
    """
    missed_since = max(filter(None, [contest.host_seen_at, joined_at, contest.starts_at, *moves]))
    return now - missed_since >= PATIENCE and contest.state(now) != State.OVER


def host_is_away(contest: Contest, now: datetime) -> bool:
    return now - contest.host_seen_at >= PATIENCE


def note_host_seen(contest: Contest, now: datetime) -> None:
    """Few of the host's polls write."""
    if now - contest.host_seen_at >= _SEEN_EVERY:
        Contest.objects.filter(pk=contest.pk).update(host_seen_at=now)
        contest.host_seen_at = now


def waits_in_vain(own: Standing, rows: list[Standing], host_id: int | None, now: datetime) -> bool:
    """Whether nobody moves any more, or a stand-in waits only for the host who is away."""

    def is_idle(row: Standing, time: timedelta) -> bool:
        return now - (row.moved_at or row.joined_at) >= time

    awaited = (row for row in rows if row.shown and not row.is_done)
    return all(is_idle(row, STALLED_AFTER) for row in rows) or (
        own.stands_in
        and all(row.player_id == host_id and is_idle(row, PATIENCE) for row in awaited)
    )
