"""What a worker does about daily backups, to be called in a site of its own."""

from importlib import import_module

import psutil
from django.conf import settings
from django.test import Client

from accounts.models import Player
from sudokusite import housekeeping
from sudokusite.backup import schedule
from tests import factories
from tests.parallel import at_once
from tests.servers import wait_until

HANG = "import time, sudokusite.backup.archive as a; a.verify_rows = lambda _: time.sleep(600)"


def serve():
    """As a worker does from its first request, but without the ten minutes' wait."""
    factories.solve(factories.make_player("Ada"))
    housekeeping.SECONDS_BEFORE_BACKUPS = 0
    import_module("sudokusite.wsgi")
    Client().get("/healthz")
    wait_until(lambda: any(schedule.backup_status()))
    return state()


def race():
    """Several workers find the backup due at once."""
    factories.solve(factories.make_player("Ada"))
    threads = list(filter(None, at_once(schedule.start_if_due, 4)))
    for thread in threads:
        thread.join()
    return {"started": len(threads), "again": bool(schedule.start_if_due()), **state()}


def state():
    status = schedule.backup_status()
    return {
        "made": bool(status.made_at),
        "failed": status.failed,
        "names": list(Player.objects.values_list("user__username", flat=True)),
    }


def leave_half_way():
    """Ends as a stopping worker does. Returns the backup's process id and priority."""
    factories.make_guest()
    schedule.PROGRAM = schedule.PROGRAM.replace("main()", f"{HANG}; main()")
    schedule.start_if_due()
    wait_until(lambda: any(settings.SUDOKU_BACKUPS.glob(".*/draft")))
    (process,) = psutil.Process().children()
    return process.pid, process.nice()
