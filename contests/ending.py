"""Notices that a contest has ended, and stores its results. Whoever reads it next does this."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.dispatch import receiver
from django.utils import timezone

from accounts.locks import lock_rows
from accounts.models import Player
from contests.access import lock, record_change
from contests.models import Contest, Entrant, Outcome, State
from contests.secrecy import close_attempts, follow
from contests.standings import Standing, ranked, read_rows
from core import jobs
from solves.models import Attempt, ModerationStatus, Source, Status
from solves.signals import contest_attempt_ended, solves_changed

# How long the others wait for someone who has not opened the game.
GRACE = timedelta(minutes=2)
_FIGURES = ["outcome", "filled", "right", "elapsed_ms"]


def settle(contest: Contest, rows: list[Standing] | None = None) -> State:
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


def _all_done_at(contest: Contest, rows: list[Standing], now: datetime) -> datetime | None:
    """When the last one for whom the others wait was done, if that has happened."""
    if contest.starts_at is None:
        return None
    rows = [row for row in rows if not row.watching]
    # While nobody has played, nobody is kept waiting, and latecomers may still arrive.
    if all(row.status == Outcome.WAITING for row in rows):
        return None
    moments = [contest.starts_at]
    for row in rows:
        if row.is_done:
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
    later = lock_rows(_later_rounds(contest))
    # These wait for an opening and a finish that came just in time, and are yet to be committed.
    lock_rows(contest.entrants.all())
    close_attempts(contest)
    rows = [row for row in read_rows(contest, final=True) if not row.watching]
    ranked(contest, rows, State.OVER)
    if later:
        _carry_points(contest, rows)
    Entrant.objects.bulk_update(map(_as_entrant, rows), [*_FIGURES, "place", "points"])
    record_change(contest, settled=True)


def _later_rounds(contest: Contest) -> QuerySet[Contest]:
    return Contest.objects.filter(series=contest.series, round__gt=contest.round)


def _carry_points(contest: Contest, rows: list[Standing]) -> None:
    """Puts the later rounds' totals right, when a contest is settled again."""
    before = dict(contest.entrants.values_list("pk", "points"))
    gainers = defaultdict(list)
    for row in rows:
        if row.player_id and (gain := row.points - before[row.id]):
            gainers[gain].append(row.player_id)
    for gain, players in gainers.items():
        theirs = Entrant.objects.filter(contest__in=_later_rounds(contest), player__in=players)
        theirs.update(points_before=Greatest(F("points_before") + gain, 0))
    _later_rounds(contest).update(version=F("version") + 1)


def _as_entrant(row: Standing) -> Entrant:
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


def place_again(player: Player) -> None:
    """A ban closes up the places in each of the player's contests, and lifting it reopens them."""
    _settle_again(list(Entrant.objects.filter(player=player).values_list("contest", flat=True)))


@receiver(solves_changed)
def follow_review(player: Player, **_: Any) -> None:
    """A rejected solve loses its place and points, and gets them back if that is undone."""
    solves = Entrant.objects.filter(
        attempt__player=player, attempt__source=Source.CONTEST, attempt__status=Status.SOLVED
    )
    changed = []
    for pk, contest_id, stored, review in solves.values_list(
        "pk", "contest", "outcome", "attempt__review"
    ):
        outcome = Outcome.UNRANKED if review == ModerationStatus.REJECTED else Outcome.SOLVED
        if stored in (Outcome.SOLVED, Outcome.UNRANKED) and stored != outcome:
            Entrant.objects.filter(pk=pk).update(outcome=outcome)
        if stored != outcome:
            changed.append(contest_id)
    _settle_again(changed)


def _settle_again(contest_ids: list[int]) -> None:
    """Whoever reads one before the job gets to it settles it then."""
    contests = Contest.objects.filter(pk__in=contest_ids)
    settled = list(contests.filter(settled=True).values_list("pk", flat=True))
    contests.update(settled=False, version=F("version") + 1)
    if settled:
        _SETTLE.start(contest_ids=settled)


def _settle_one(contest_ids: list[int]) -> jobs.State | None:
    if contest := Contest.objects.filter(pk=contest_ids[0]).first():
        settle(contest)
    return {"contest_ids": contest_ids[1:]} if contest_ids[1:] else None


_SETTLE = jobs.JobType("settle_contests", _settle_one)
