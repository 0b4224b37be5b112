"""Stopping and starting the clock.

`ago_ms` lets a page report a pause that it took offline. That trust is safe: a pause unranks.
"""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from solves.models import MILLISECOND, Attempt, Status, Unranked
from solves.play.access import lock_open_attempt, refuse_in_contest
from solves.play.clock import read_clock


@transaction.atomic
def pause(player: Player, attempt_id: int, ago_ms: int = 0) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    refuse_in_contest(attempt)
    if attempt.status == Status.PLAYING:
        attempt.unrank(Unranked.PAUSED)
        _switch(attempt, Status.PAUSED, timezone.now(), ago_ms)
    return attempt


@transaction.atomic
def resume(player: Player, attempt_id: int, ago_ms: int = 0) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    if attempt.status == Status.PAUSED:
        _switch(attempt, Status.PLAYING, timezone.now(), ago_ms)
    return attempt


def _switch(attempt: Attempt, status: Status, now: datetime, ago_ms: int) -> None:
    read_clock(attempt, now)
    # The attempt is unranked by now, so its clock may go back to when the pause began.
    attempt.reported_ms = 0
    moment = min(max(now - ago_ms * MILLISECOND, attempt.clock_at), now)
    attempt.clock_ms, attempt.clock_at = attempt.clock(moment), moment
    attempt.reported_ms = attempt.clock_ms
    attempt.status, attempt.active_at = status, now
    attempt.save()
