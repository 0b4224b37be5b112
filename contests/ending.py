"""Notices that a contest has ended, and stores its results. Whoever reads it next does this."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.locks import lock_clubs_and_contests, lock_rows
from accounts.models import Player
from accounts.signals import listing_changed
from contests.access import lock, record_change
from contests.models import Contest, Entrant, Outcome, State
from contests.secrecy import close_attempts, follow
from contests.standings import Row, ranked, read_rows
from solves.models import Attempt
from solves.signals import contest_attempt_ended

# How long the others wait for someone who has not opened the game.
GRACE = timedelta(minutes=2)
_FIGURES = ["outcome", "filled", "right", "elapsed_ms"]


def settle(contest: Contest, rows: list[Row] | None = None) -> State:
    """The contest's true state. It writes only when it is the first to see the end.

    A caller who has just read the rows passes them, to save a query.
    """
    now = timezone.now()
    state = contest.state(now)
    if state == State.PLAYING:
        if _all_done_at(contest, rows or read_rows(contest, final=False), now) is None:
            return state
        with transaction.atomic():
            # Someone may have joined meanwhile.
            if lock(contest).state(now) == State.PLAYING:
                done_at = _all_done_at(contest, read_rows(contest, final=False), timezone.now())
                if done_at:
                    close(contest, done_at)
        state = contest.state(now)
    if state == State.OVER and not contest.settled:
        _store_results(contest)
    return state


def close(contest: Contest, moment: datetime) -> None:
    """Ends a locked contest before its limit. One that had not begun never will."""
    lock_rows(contest.entrants.all())
    began = contest.starts_at is not None and contest.starts_at <= moment
    record_change(contest, ended_at=moment, starts_at=contest.starts_at if began else None)
    follow(contest)


def keep_figures(entrants: QuerySet[Entrant]) -> None:
    """Call it before these entrants lose their attempts or their players, to keep their places."""
    now = timezone.now()
    for entrant in entrants.filter(outcome="", contest__starts_at__lte=now).order_by("contest"):
        with transaction.atomic():
            contest = lock(entrant.contest)
            rows = [row for row in read_rows(contest, final=True) if row.id == entrant.pk]
            Entrant.objects.bulk_update(map(_as_entrant, rows), _FIGURES)
            record_change(contest)


def _all_done_at(contest: Contest, rows: list[Row], now: datetime) -> datetime | None:
    """When the last one for whom the others wait was done, if that has happened."""
    if contest.starts_at is None:
        return None
    # While nobody has played, nobody is kept waiting, and latecomers may still arrive.
    if all(row.status == Outcome.WAITING for row in rows):
        return None
    moments = [contest.starts_at]
    for row in rows:
        if row.status in (Outcome.SOLVED, Outcome.GIVEN_UP):
            moments.append(row.finished_at or now)
        elif not row.active:
            moments.append(now)
        else:
            waited_until = max(row.joined_at, contest.starts_at) + GRACE
            if row.status == Outcome.PLAYING or waited_until > now:
                return None
            moments.append(waited_until)
    return max(moments)


@transaction.atomic
def _store_results(contest: Contest) -> None:
    if lock(contest).settled:
        return
    # These wait for an opening and a finish that came just in time, and are yet to be committed.
    lock_rows(contest.entrants.all())
    close_attempts(contest)
    rows = read_rows(contest, final=True)
    ranked(contest, rows, State.OVER)
    Entrant.objects.bulk_update(map(_as_entrant, rows), [*_FIGURES, "place", "points"])
    record_change(contest, settled=True)


def _as_entrant(row: Row) -> Entrant:
    return Entrant(
        pk=row.id,
        outcome=row.status,
        filled=row.filled,
        right=row.right,
        elapsed_ms=row.elapsed_ms,
        place=row.place,
        points=row.points,
    )


@receiver(contest_attempt_ended)
def note_attempt_ended(attempt: Attempt, **_: Any) -> None:
    """It comes after the commit, so two who finish together cannot each miss the other's finish."""
    for contest in Contest.objects.filter(game=attempt.game_id).select_related("game"):
        record_change(contest)
        settle(contest)


@receiver(listing_changed)
def rank_again(player: Player, **_: Any) -> None:
    """A ban closes up the places in each of the player's contests, when it is next read."""
    lock_clubs_and_contests(player.pk)
    theirs = Entrant.objects.filter(player=player).values("contest")
    Contest.objects.filter(pk__in=theirs).update(settled=False, version=F("version") + 1)
