"""CPU time per request on a real server, beside a minimal view that does one UPDATE."""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.report import report
from benchmarks.site import scratch_environment, serving
from games.engine.solver import solve
from tests.servers import SUDOKUSITE, Postgres, Site

PLAYERS = 20
CSRF = "c" * 32
# By measure: its baseline, and the most times that it may cost.
TARGETS = {
    "saving moves, with a token": ("baseline", 1.5),
    "saving moves, with a session": ("session baseline", 1.5),
    "home": ("baseline", 3),
    "play": ("baseline", 3),
    "leaderboard": ("baseline", 3),
    "dealing from stock": ("baseline", 3),
    "finishing": ("baseline", 5),
}


class Visitor:
    """One player on one kept-alive connection. Pages use the session and calls the token."""

    def __init__(self, port: int, token: str, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        self.token = {"Authorization": f"Bearer {token}"}
        self.session = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.attempt: dict[str, Any] = {}
        self.answer = ""
        self.moves: list[dict[str, int]] = []

    def page(self, path: str) -> None:
        self._send("GET", path, None, self.session | {"Accept-Encoding": "gzip"})

    def call(self, path: str, body: object, *, session: bool = False) -> Any:
        headers = (self.session if session else self.token) | {"Content-Type": "application/json"}
        return json.loads(self._send("POST", f"/api/v1/{path}/", json.dumps(body), headers))

    def deal(self) -> None:
        self.attempt = self.call("attempts", {"level": "easy"})
        self.answer = solve(self.attempt["puzzle"])
        blanks = [cell for cell, digit in enumerate(self.attempt["puzzle"]) if digit == "0"]
        self.moves = [{"cell": at, "digit": int(self.answer[at]), "t": at} for at in blanks]

    def save(self, *, session: bool = False) -> None:
        reply = self.call(f"attempts/{self.attempt['id']}/moves", self._batch(2), session=session)
        self.attempt["revision"] = reply["revision"]

    def finish(self) -> None:
        body = self._batch(81) | {"board": self.answer}
        if not self.call(f"attempts/{self.attempt['id']}/finish", body)["ranked"]:
            raise SystemExit("A solve was unranked, and so cheaper than it should be.")

    def _batch(self, count: int) -> dict[str, Any]:
        moves, self.moves = self.moves[:count], self.moves[count:]
        revision = self.attempt["revision"]
        return {"revision": revision, "batch": f"b{revision}", "moves": moves}

    def _send(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 300:
            raise SystemExit(f"{path} gave {response.status}: {content[:200]!r}")
        return content


# One game, in order. Its 20 saves and its finish make the 44 moves of an easy game.
ROUND: list[tuple[str, Callable[[Visitor], object]]] = [
    ("dealing from stock", Visitor.deal),
    *[
        ("baseline", lambda one: one.call("baseline", {})),
        ("saving moves, with a token", Visitor.save),
        ("session baseline", lambda one: one.call("baseline", {}, session=True)),
        ("saving moves, with a session", lambda one: one.save(session=True)),
    ]
    * 10,
    ("home", lambda one: one.page("/")),
    ("play", lambda one: one.page(f"/play/{one.attempt['id']}/")),
    ("finishing", Visitor.finish),
    ("leaderboard", lambda one: one.page("/leaderboards/")),
]


def cpu_ms(processes: list[psutil.Process]) -> float:
    """From the scheduler, which counts nanoseconds where the usual figure counts in 10 ms."""
    tasks = (
        task for one in processes for task in Path(f"/proc/{one.pid}/task").glob("*/schedstat")
    )
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6


def measure(
    site: Site, visitors: list[Visitor], rounds: int, postgres: Postgres | None
) -> dict[str, list[float]]:
    """By measure, the median ms of the site and of its database server."""
    spent = defaultdict(list)
    for number in range(rounds + 1):
        groups = [site.process.children(), _backends(postgres)]
        for name, act in ROUND:
            before = [cpu_ms(group) for group in groups]
            for visitor in visitors:
                act(visitor)
            # The first round warms the server up.
            if number:
                used = zip(map(cpu_ms, groups), before, strict=True)
                spent[name].append([(now - then) / len(visitors) for now, then in used])
    return {
        name: [median(column) for column in zip(*rows, strict=True)] for name, rows in spent.items()
    }


def _backends(postgres: Postgres | None) -> list[psutil.Process]:
    if postgres is None:
        return []
    pid = (postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
    return [
        one for one in psutil.Process(int(pid)).children() if "autovacuum" not in one.cmdline()[0]
    ]


def run(database: str, rounds: int) -> list[bool]:
    with scratch_environment(database == "postgresql") as (environment, postgres):
        environment |= {
            "DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings",
            "SUDOKU_MIN_MS_PER_CELL": "0",
        }
        code = (
            f"from benchmarks.baseline.players import *; print_credentials({PLAYERS}, {rounds + 1})"
        )
        demo = ["demo_data", "--players", "200", "--solves", "1000", "--days", "5"]
        subprocess.check_output([*SUDOKUSITE, *demo], env=environment)
        printed = subprocess.check_output(
            [*SUDOKUSITE, "shell", "-v0", "-c", code], env=environment
        )
        with serving(environment, "--workers", "1") as site:
            visitors = [Visitor(site.port, **credentials) for credentials in json.loads(printed)]
            costs = measure(site, visitors, rounds, postgres)
    for name in ("baseline", "session baseline"):
        print(f"      {database}, {name}: {_figure(costs[name])}")
    met = []
    for name, (baseline, most) in TARGETS.items():
        ratio = sum(costs[name]) / sum(costs[baseline])
        figure = f"{ratio:.2f}x, {_figure(costs[name])}"
        met.append(report(f"{database}, {name}", figure, f"{most}x", ratio <= most))
    return met


def _figure(cost: list[float]) -> str:
    site, database = cost
    return f"{site + database:.2f} ms ({database:.2f} in the database server)"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--rounds", type=int, default=12, help="games that each player plays")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    results = [met for database in databases for met in run(database, options.rounds)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
