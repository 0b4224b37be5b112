"""A thread in each worker that finishes abandoned jobs, clears what has expired, and reviews."""

import logging
import threading
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.signals import request_started
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from contests import making
from core import jobs, limits, once
from progress.findings import record_unasked
from services.deletion import delete_player
from solves.play.contest import close_all_overdue
from sudokusite import cache
from sudokusite.backup import schedule

GUEST_LIFE = timedelta(days=366)
GUESTS_PER_STEP = 10
SESSIONS_PER_STEP = 500
SECONDS_BETWEEN_STEPS = 2
SECONDS_BETWEEN_ROUNDS = 3600
SECONDS_BETWEEN_LOOKS_FOR_JOBS = 5
SECONDS_BETWEEN_REVIEWS = 600
# A server that has just started is busy, and may be only a trial.
SECONDS_BEFORE_BACKUPS = 600
SECONDS_BETWEEN_LOOKS_AT_BACKUPS = 60

logger = logging.getLogger(__name__)


def start(**_signal: object) -> None:
    """Waits for a worker's first request, because a thread does not survive the fork."""
    if request_started.disconnect(start):
        threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def step() -> bool:
    """Does a round's work in short writes, and says whether there may be more."""
    jobs.resume_abandoned()
    close_all_overdue()
    more_guests = _clear_guests() == GUESTS_PER_STEP
    more_sessions = _clear_sessions() == SESSIONS_PER_STEP
    more_counters = limits.clear_expired() == limits.CLEARED_AT_A_TIME
    more_entries = cache.clear_expired_entries() == cache.CLEARED_AT_A_TIME
    more_forms = once.clear_old_forms() == once.CLEARED_AT_A_TIME
    more_contests = making.clear_unplayed() == making.CLEARED_AT_A_TIME
    return any((more_guests, more_sessions, more_counters, more_entries, more_forms, more_contests))


def _keep_house() -> None:
    next_round = time.monotonic()
    next_reviews = next_round + SECONDS_BETWEEN_REVIEWS
    next_backup = next_round + SECONDS_BEFORE_BACKUPS
    while True:
        more = False
        try:
            if time.monotonic() >= next_backup:
                next_backup = time.monotonic() + SECONDS_BETWEEN_LOOKS_AT_BACKUPS
                schedule.start_if_due()
            elif time.monotonic() >= next_round:
                next_round = time.monotonic() + SECONDS_BETWEEN_ROUNDS
                if more := step():
                    next_round = time.monotonic()
            elif time.monotonic() >= next_reviews:
                next_reviews = time.monotonic() + SECONDS_BETWEEN_REVIEWS
                record_unasked()
            else:
                jobs.resume_abandoned()
        except Exception:
            logger.exception("Housekeeping failed, and will try again later.")
        connection.close()
        time.sleep(SECONDS_BETWEEN_STEPS if more else SECONDS_BETWEEN_LOOKS_FOR_JOBS)


def _clear_guests() -> int:
    idle = Player.objects.filter(user=None, last_visit__lt=timezone.localdate() - GUEST_LIFE)
    found = list(idle.values_list("pk", flat=True)[:GUESTS_PER_STEP])
    for pk in found:
        with jobs.short_write():
            # The guest may have come back since, or another worker may have got here first.
            if guest := idle.filter(pk=pk).select_for_update(skip_locked=True, no_key=True).first():
                delete_player(guest)
    return len(found)


def _clear_sessions() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    found = list(expired.values_list("pk", flat=True)[:SESSIONS_PER_STEP])
    if found:
        expired.filter(pk__in=found).delete()
    return len(found)
