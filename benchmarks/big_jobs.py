"""Whether other players' saves get through on SQLite while big jobs run."""

import secrets
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from statistics import median
from threading import Event
from typing import Any
from urllib.parse import urlencode

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.remote import call, query, register
from tests.scratch_site import scratch_environment, serving
from tests.servers import PATIENCE_SECONDS

LONGEST_WAIT_SECONDS = 1.0
SECONDS_BETWEEN_SAVES = 0.1
SAVERS = 3
JOB_PATIENCE_SECONDS = 600


class Saver:
    """A player who writes and erases one digit, with a save after each move."""

    def __init__(self, port: int, name: str) -> None:
        self.port, self.token = port, register(port, name)
        self.attempt = call(port, "attempts/", {"level": "easy"}, self.token)[1]
        self.revisions = count()

    def save_until(self, stop: Event) -> list[float]:
        """How long each save took. A refused one stops the benchmark."""
        path, cell = f"attempts/{self.attempt['id']}/moves/", self.attempt["puzzle"].index("0")
        waits = []
        while not stop.wait(SECONDS_BETWEEN_SAVES):
            revision = next(self.revisions)
            move = {"cell": cell, "digit": (revision + 1) % 2, "t": revision}
            body = {"revision": revision, "batch": f"b{revision}", "moves": [move]}
            started = time.perf_counter()
            status, reply = call(self.port, path, body, self.token)
            waits.append(time.perf_counter() - started)
            if status != 200:
                raise RuntimeError(f"A save got {status}: {reply}")
        return waits


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--solves", type=int, default=5000, help="of the account that is deleted")
    parser.add_argument("--attempts", type=int, default=900, help="of the game that is moved")
    parser.add_argument("--others", type=int, default=40_000, help="other solves on the site")
    options = parser.parse_args()
    with scratch_environment(on_postgres=False) as (environment, _postgres):
        sizes = options.solves, options.attempts, options.others
        made = in_site(environment, "benchmarks.big_jobs_probe.fill", *sizes)
        with serving(environment) as site:
            savers = [Saver(site.port, f"saver{number}") for number in range(SAVERS)]
            jobs = _jobs(site.port, made, options.solves, options.attempts)
            met = [_measure(name, job, savers, environment) for name, job in jobs.items()]
        faults = in_site(environment, "benchmarks.big_jobs_probe.faults")
    met.append(report("afterwards", "; ".join(faults) or "no faults", "no faults", not faults))
    return 0 if all(met) else 1


def _jobs(
    port: int, made: dict[str, Any], solves: int, attempts: int
) -> dict[str, Callable[[], bool]]:
    """By name, a call that starts the job and says whether the site took it."""
    move = {"action": "move", "_selected_action": made["game"], "level": "hard", "confirmed": "yes"}
    leaver = {"password": made["password"]}
    return {
        f"moving a game of {attempts:,} attempts": lambda: (
            _post_form(port, "/admin/games/game/", move, made["curator_session"]) == 302
        ),
        f"merging a guest of {solves:,} solves": lambda: (
            _post_form(port, "/accounts/signup/", made["sign_up"], made["guest_session"]) == 302
        ),
        f"deleting an account of {solves:,} solves": lambda: (
            _post_form(port, "/me/delete/", leaver, made["leaver_session"]) == 302
        ),
    }


def _post_form(port: int, path: str, form: dict[str, Any], session_cookie: str) -> int:
    csrf = secrets.token_hex(16)
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"{session_cookie}; csrftoken={csrf}",
        "X-CSRFToken": csrf,
    }
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("POST", path, urlencode(form), headers)
        return connection.getresponse().status


def _measure(
    name: str, job: Callable[[], bool], savers: list[Saver], environment: dict[str, str]
) -> bool:
    """Saves go on until the last step is done, which may be long after the reply."""
    stop = Event()
    with ThreadPoolExecutor(len(savers)) as pool:
        saving = [pool.submit(saver.save_until, stop) for saver in savers]
        started = time.monotonic()
        try:
            if not job():
                raise RuntimeError(f"The site refused {name}.")
            replied = time.monotonic() - started
            while query(environment, "SELECT 1 FROM core_job LIMIT 1"):
                if time.monotonic() - started > JOB_PATIENCE_SECONDS:
                    raise TimeoutError(f"The site never finished {name}.")
                time.sleep(0.5)
        finally:
            stop.set()
    waits = [wait for one in saving for wait in one.result()]
    figure = (
        f"the slowest of {len(waits):,} saves {max(waits):.2f} s, "
        f"the median {median(waits):.2f} s; replied in {replied:.0f} s, "
        f"done in {time.monotonic() - started:.0f} s"
    )
    return report(name, figure, f"{LONGEST_WAIT_SECONDS:.0f} s", max(waits) <= LONGEST_WAIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
