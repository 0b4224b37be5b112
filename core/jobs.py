"""Big jobs, done in short writes with pauses between them, so that other writers get through.

A job is a row that says what is left to do. It is stored by the transaction that makes the work
necessary, and each step updates it in the transaction that does the step. So a job that a crash
cuts short loses nothing, and the housekeeping thread finishes it.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from core.gate import Busy, take_turn

# SQLite keeps no queue. A waiting writer tries again every 0.1 s, so it finds any longer pause.
PAUSE_SECONDS = 0.12
LONGEST_PAUSE_SECONDS = 1.0
SECONDS_BETWEEN_PAUSES = 0.1
# Whoever started a job works on it for this long, and leaves the rest to housekeeping.
# It is less than the time for which a second tap waits in `core.once`.
STARTER_SECONDS = 8.0
ABANDONED_AFTER = timedelta(seconds=5)
# A long job that was begun so long ago has crashed or failed, and is begun again.
LEASE = timedelta(minutes=15)

# What is left of a job, as JSON.
State = dict[str, Any]
# Takes a state as keywords, does a bounded part of the work, and returns what is left, if anything.
Step = Callable[..., State | None]

logger = logging.getLogger(__name__)
_steps: dict[str, Step] = {}
_long_types: dict[str, "LongJobType"] = {}


class Job(models.Model):
    """Work that is owed and not yet done."""

    kind = models.CharField(max_length=32)
    state = models.JSONField()
    touched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.seconds_written = 0.0
        self.last_commit = -math.inf
        self.job_ids: deque[int] = deque()


_thread = _ThisThread()


@contextmanager
def short_write() -> Iterator[None]:
    """A transaction that may be one of many in a row. On SQLite, a run of them is broken up."""
    if connection.in_atomic_block or connection.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    _pause_if_due()
    started = time.monotonic()
    with transaction.atomic():
        transaction.on_commit(partial(_note_commit, started))
        yield


def _pause_if_due() -> None:
    idle = time.monotonic() - _thread.last_commit
    if idle < PAUSE_SECONDS and _thread.seconds_written < SECONDS_BETWEEN_PAUSES:
        return
    # The time spent waiting for the lock counts too, so jobs that run together all slow down.
    pause = min(max(_thread.seconds_written, PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
    time.sleep(max(0, pause - idle))
    _thread.seconds_written = 0


def _note_commit(started: float) -> None:
    _thread.last_commit = time.monotonic()
    _thread.seconds_written += _thread.last_commit - started


@dataclass(frozen=True)
class JobType:
    """A kind of job. Stored jobs hold its name and its step's keywords, so keep both."""

    name: str
    step: Step

    def __post_init__(self) -> None:
        _steps[self.name] = self.step

    def start(self, **state: Any) -> None:
        """Does the first step in the caller's transaction, which is all that a small job needs."""
        if left := self.step(**state):
            self.start_on_commit(**left)

    def start_on_commit(self, **state: Any) -> None:
        job = Job.objects.create(kind=self.name, state=state)
        transaction.on_commit(partial(_work_on_own, job.pk))


@dataclass(frozen=True)
class LongJobType:
    """Work that makes its own short writes, and is safe to repeat. No request ever does it.

    One run gets the states of all the jobs that wait.
    """

    name: str
    run: Callable[[list[State]], None]

    def __post_init__(self) -> None:
        _long_types[self.name] = self

    def ask(self, **state: Any) -> None:
        Job.objects.create(kind=self.name, state=state)

    def run_if_asked(self) -> None:
        """While a run lasts, its jobs' `touched_at` is the end of its lease."""
        waiting = Job.objects.filter(kind=self.name).order_by("pk")
        if not waiting.exists():
            return
        with short_write():
            jobs, now = list(waiting.select_for_update()), timezone.now()
            if not jobs or any(job.touched_at > now for job in jobs):
                return
            taken = waiting.filter(pk__in=[job.pk for job in jobs])
            taken.update(touched_at=now + LEASE)
        self.run([job.state for job in jobs])
        taken.delete()


def _stepwise() -> models.QuerySet[Job]:
    return Job.objects.exclude(kind__in=_long_types).order_by("pk")


def finish_all() -> None:
    """For a command, which has time, and may have no running site to finish its jobs."""
    while job := _stepwise().first():
        while _advance(job.pk):
            pass
    for kind in _long_types.values():
        kind.run_if_asked()


def resume_abandoned() -> None:
    """Finishes the jobs that were left, but not while anyone else is at work on one.

    Every worker calls this, and several at once would fill each other's pauses.
    """
    for job_id in list(_stepwise().values_list("pk", flat=True)):
        if _stepwise().filter(touched_at__gt=timezone.now() - ABANDONED_AFTER).exists():
            return
        _work_until(job_id, math.inf)
    for kind in _long_types.values():
        try:
            kind.run_if_asked()
        except Exception:
            logger.exception("A %s failed, and will be tried again.", kind.name)


def _work_on_own(job_id: int) -> None:
    """A job that a step starts waits its turn behind that step's own job."""
    _thread.job_ids.append(job_id)
    if len(_thread.job_ids) > 1:
        return
    deadline = time.monotonic() + STARTER_SECONDS
    try:
        while _thread.job_ids:
            _work_until(_thread.job_ids[0], deadline)
            _thread.job_ids.popleft()
    finally:
        _thread.job_ids.clear()


def _work_until(job_id: int, deadline: float) -> None:
    try:
        while time.monotonic() < deadline and _advance(job_id):
            take_turn(essential=True)
    except Busy:
        pass  # Housekeeping does the rest.
    except Exception:
        # What made the job necessary is committed, so its request has still succeeded.
        logger.exception("Job %d failed, and will be tried again.", job_id)


def _advance(job_id: int) -> bool:
    """Does one step, and says whether there is more."""
    with short_write():
        job = Job.objects.select_for_update().filter(pk=job_id).first()
        if job is None:
            return False
        left = _steps[job.kind](**job.state)
        if left:
            Job.objects.filter(pk=job_id).update(state=left, touched_at=timezone.now())
        else:
            job.delete()
    return bool(left)


def delete_some(rows: models.QuerySet[Any], most: int) -> bool:
    """Deletes up to `most` of these rows, and says whether there may be more."""
    ids = list(rows.values_list("pk", flat=True)[:most])
    if ids:
        rows.model._base_manager.filter(pk__in=ids).delete()
    return len(ids) == most
