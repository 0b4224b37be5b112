"""Turns the server's clock and a device's record of pauses, absence and the finish into a time.

A device's word can only shorten a time, and whatever does so here leaves the attempt unranked.

A ranked time never falls below one that was reported, even if the server's clock steps back.
`Attempt.reported_ms` is the most that has been reported. Saves record it as they write, for free.
"""

from collections.abc import Sequence
from datetime import datetime

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from solves.models import MILLISECOND, Attempt, Status, Unranked

# A read repeats a reported time that is less old than this, and so has nothing to write.
FRESH_MS = 1000
LATE_AFTER_MS = 10_000

# One statement, for atomicity: it writes only if no other request has since this one read.
_RECORD = """
    UPDATE solves_attempt SET reported_ms = %s, clock_ms = %s, clock_at = %s
    WHERE id = %s AND status = 'playing' AND reported_ms = %s AND completed_ms IS NULL
"""


def stepped_back(attempt: Attempt, now: datetime) -> bool:
    ran_ms = (now - attempt.clock_at) // MILLISECOND
    behind = ran_ms < 0 or attempt.clock_ms + ran_ms < attempt.reported_ms
    return behind and attempt.status == Status.PLAYING


def read_clock(attempt: Attempt, now: datetime) -> int:
    """The time to report. The caller saves `reported_ms`, and the clock if it had stepped back."""
    if stepped_back(attempt, now):
        # It runs on from where it was, and does not wait for the server's clock to catch up.
        attempt.clock_ms, attempt.clock_at = attempt.clock(now), now
    attempt.reported_ms = attempt.clock(now)
    completed_ms = _awaited_ms(attempt)
    return attempt.reported_ms if completed_ms is None else completed_ms


def stop_clock(attempt: Attempt, now: datetime, ago_ms: int, paused_t: int | None) -> None:
    """Pauses when the clock read `paused_t`, or without that, `ago_ms` ago."""
    attempt.unrank(Unranked.PAUSED)
    read_clock(attempt, now)
    if paused_t is not None:
        ago_ms = attempt.reported_ms - paused_t
    _switch(attempt, Status.PAUSED, now, ago_ms)


def start_clock(attempt: Attempt, now: datetime, ago_ms: int) -> None:
    _switch(attempt, Status.PLAYING, now, ago_ms)


def _switch(attempt: Attempt, status: Status, now: datetime, ago_ms: int) -> None:
    """It goes back no further than the last switch, so a record that comes twice counts once."""
    attempt.reported_ms = 0
    moment = min(max(now - ago_ms * MILLISECOND, attempt.clock_at), now)
    attempt.clock_ms, attempt.clock_at = attempt.clock(moment), moment
    attempt.reported_ms, attempt.left_ms = attempt.clock_ms, None
    attempt.status, attempt.active_at = status, now


def note_leaving(attempt: Attempt, left_t: int | None) -> None:
    """For a save that has read the clock. It changes no time: the next board settles that."""
    is_left = left_t is not None and attempt.status == Status.PLAYING
    attempt.left_ms = min(left_t or 0, attempt.reported_ms) if is_left else None


def device_time(arrived_ms: int, finished_t: int | None) -> int:
    """When a game ended by its device's record, which cannot be after the news of it arrived."""
    return arrived_ms if finished_t is None else min(arrived_ms, finished_t)


def arrival(completed_ms: int, clock_ms: int, clock_at: datetime) -> datetime:
    """When the right board reached an open attempt, which dates its solve."""
    return clock_at + (completed_ms - clock_ms) * MILLISECOND


def finish_time(
    attempt: Attempt, arrived_ms: int, finished_t: int | None, late: str | None
) -> int | None:
    """The time of a solve. None if it arrived late, and its player has to choose."""
    own_ms = device_time(arrived_ms, finished_t)
    if attempt.relaxed:
        return own_ms
    if late == "pause" and own_ms < arrived_ms:
        attempt.unrank(Unranked.LATE)
        return own_ms
    return arrived_ms if late or arrived_ms - own_ms <= LATE_AFTER_MS else None


def report_times(attempts: Sequence[Attempt]) -> Sequence[Attempt]:
    """For a read. Afterwards each attempt's `reported_ms` is the time to show."""
    now = timezone.now()
    unrecorded = []
    for attempt in attempts:
        if (completed_ms := _awaited_ms(attempt)) is not None:
            attempt.reported_ms = completed_ms
        elif stepped_back(attempt, now):
            unrecorded.append(attempt)
        elif attempt.status != Status.PLAYING or not attempt.ranked:
            attempt.reported_ms = attempt.clock(now)
        elif attempt.clock(now) - attempt.reported_ms >= FRESH_MS:
            unrecorded.append(attempt)
    if unrecorded:
        _record(unrecorded, now)
    return attempts


def _awaited_ms(attempt: Attempt) -> int | None:
    """The time that a late finish will be ranked with, if its player chooses to keep it."""
    return attempt.completed_ms if attempt.is_open and attempt.ranked else None


def _record(attempts: list[Attempt], now: datetime) -> None:
    known = [attempt.reported_ms for attempt in attempts]
    try:
        with transaction.atomic():
            for attempt in attempts:
                _record_one(attempt, now)
    except OperationalError:
        # A database that takes no writes can still be read, with the times that it has.
        for attempt, reported_ms in zip(attempts, known, strict=True):
            attempt.reported_ms = reported_ms


def _record_one(attempt: Attempt, now: datetime) -> None:
    known_ms = attempt.reported_ms
    read_clock(attempt, now)
    clock_at = connection.ops.adapt_datetimefield_value(attempt.clock_at)
    with connection.cursor() as cursor:
        cursor.execute(
            _RECORD, [attempt.reported_ms, attempt.clock_ms, clock_at, attempt.pk, known_ms]
        )
        recorded = cursor.rowcount
    if not recorded:
        # Another request has written since this one read, so the time that it recorded is fresh.
        stored = Attempt.objects.filter(pk=attempt.pk).values_list("reported_ms", flat=True)
        attempt.reported_ms = stored.first() or known_ms
