"""When the daily backup is due, which worker makes it, and the record of how that went."""

import json
import logging
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import Player, User
from sudokusite.models import DailyBackup

# In local time, when few people play. A site that is off then catches up once it is on.
DAY_BEGINS = timedelta(hours=4)
RETRY_AFTER = timedelta(minutes=30)
SECONDS_BETWEEN_SIGNS_OF_LIFE = 60
# A process that hangs, as on a lost network disk, must not keep the claim for ever.
MOST_SIGNS_OF_LIFE = 12 * 60
PROGRAM = "import django; django.setup(); from sudokusite.backup.daily import main; main()"

logger = logging.getLogger(__name__)


class Status(NamedTuple):
    made_at: datetime | None  # of the last good backup
    failed: bool  # whether the last try did


def backup_status() -> Status:
    record = current_record()
    return Status(record.made_at, bool(record.last_failure))


def current_record() -> DailyBackup:
    return DailyBackup.objects.first() or DailyBackup()


def start_if_due() -> threading.Thread | None:
    """Returns at once, with the thread that waits for the backup if this worker is to make it."""
    if not (claim := claim_if_due()):
        return None
    thread = threading.Thread(target=_run, args=[claim], name="backup", daemon=True)
    thread.start()
    return thread


class Claim:
    """Held by a row and not by a lock, so it works through a pooler and lapses by itself."""

    def __init__(self, tried_at: datetime | None) -> None:
        self.began_at = timezone.now()
        self._tried_at = tried_at

    def renew(self, **changes: object) -> bool:
        """Changes nothing, and returns False, if another worker has written since."""
        now = timezone.now()
        if not DailyBackup.objects.filter(tried_at=self._tried_at).update(tried_at=now, **changes):
            return False
        self._tried_at = now
        return True


def claim_if_due() -> Claim | None:
    if not settings.SUDOKU_BACKUPS or not (Player.objects.exists() or User.objects.exists()):
        return None
    record, _ = DailyBackup.objects.get_or_create(pk=1)
    # Any other day, since after a wrong clock the last backup may lie in the future.
    is_done = record.made_at and _day_of(record.made_at) == _day_of(timezone.now())
    has_just_failed = record.failure and not record.running and record.tried_within(RETRY_AFTER)
    if is_done or has_just_failed or record.is_under_way:
        return None
    claim = Claim(record.tried_at)
    if not claim.renew(running=True, tried_by=socket.gethostname(), failure=record.last_failure):
        return None
    if record.running:
        logger.error("The daily backup on %s was broken off. Trying again.", record.tried_by)
    return claim


def _day_of(moment: datetime) -> date:
    return (timezone.localtime(moment) - DAY_BEGINS).date()


def _run(claim: Claim) -> None:
    try:
        outcome = _back_up_in_own_process(claim)
        if "cause" in outcome:
            logger.error("The daily backup failed, and will be tried again. %s", outcome["detail"])
            claim.renew(running=False, failure=outcome)
        else:
            server = socket.gethostname()
            claim.renew(running=False, failure={}, made_at=claim.began_at, server=server, **outcome)
    except Exception:
        logger.exception("The daily backup failed, and will be tried again.")
    finally:
        connection.close()


def _back_up_in_own_process(claim: Claim) -> dict[str, Any]:
    """In a thread, it would hold up the worker's requests, by holding the GIL."""
    arguments = (os.getpid(), _day_of(claim.began_at), settings.SUDOKU_BACKUPS)
    with subprocess.Popen(
        [sys.executable, "-P", "-c", PROGRAM, *map(str, arguments)],
        # A checkout is not installed, so the process must look for the code where this one did.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as process:
        lines, errors = map(str.splitlines, _wait_for(process, claim))
    if process.returncode:
        detail = " ".join([f"Its process ended with status {process.returncode}.", *errors[-1:]])
        outcome = {"cause": DailyBackup.Cause.STOPPED, "detail": detail}
    else:
        outcome = json.loads(lines.pop())
    if said := lines + errors:
        logger.warning("The daily backup said:\n%s", "\n".join(said))
    return outcome


def _wait_for(process: "subprocess.Popen[str]", claim: Claim) -> tuple[str, str]:
    for _ in range(MOST_SIGNS_OF_LIFE):
        connection.close()
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=SECONDS_BETWEEN_SIGNS_OF_LIFE)
        with suppress(DatabaseError):  # The claim outlasts a short outage.
            if not claim.renew():
                break
    process.kill()
    return process.communicate()
