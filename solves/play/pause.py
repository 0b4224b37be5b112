"""Pausing and resuming, which a device may report long after they happened."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from solves.models import Attempt, Status
from solves.play.access import lock_open_attempt, refuse_in_contest
from solves.play.clock import start_clock, stop_clock


@transaction.atomic
def pause(player: Player, attempt_id: int, ago_ms: int = 0, paused_t: int | None = None) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    refuse_in_contest(attempt)
    if attempt.status == Status.PLAYING:
        stop_clock(attempt, timezone.now(), ago_ms, paused_t)
        attempt.save()
    return attempt


@transaction.atomic
def resume(player: Player, attempt_id: int, ago_ms: int = 0) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    if attempt.status == Status.PAUSED:
        start_clock(attempt, timezone.now(), ago_ms)
        attempt.save()
    return attempt
