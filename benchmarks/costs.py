"""CPU time per request on a real server, as a ratio to the last release in the same run."""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil

from benchmarks.release import RELEASE, release_folder, with_code
from benchmarks.report import report
from benchmarks.visitor import Visitor
from tests.programs import find_program
from tests.remote import query
from tests.scratch_site import scratch_environment, serving
from tests.servers import SUDOKUSITE, Postgres, Site

PLAYERS = 10
# The most times that these requests together may cost what they do in the release.
TARGETS = {
    ("save",): 1.2,
    ("session-save",): 1.2,
    ("home", "deal", "play", "finish", "result"): 1.6,
    ("leaderboard",): 2,
}
# Run by the release's code: stocks easy games, and prints some demo players' credentials.
PROBE = """
import json
from django.test import Client
from accounts.models import User
from accounts.tokens import issue_token
from games.stock import make_game
from solves.models import Attempt
from solves.play.finish import give_up
for _game in range({games}):
    make_game("easy", "classic")
for user in User.objects.order_by("pk")[:{players}]:
    for attempt in Attempt.objects.open().filter(player=user.player):
        give_up(user.player, attempt.pk)
    client = Client()
    client.force_login(user)
    print(json.dumps(dict(token=issue_token(user), session=client.session.session_key)))
"""
# One game, in order. Whatever its saves leave goes with the finish. Each play page and each
# result page is asked for once, so those are always first views.
ROUND: list[tuple[str, Callable[[Visitor], object]]] = [
    ("deal", Visitor.deal),
    *[("save", Visitor.save), ("session-save", lambda one: one.save(session=True))] * 5,
    ("home", lambda one: one.page("/")),
    ("play", lambda one: one.page(f"/play/{one.attempt['id']}/")),
    ("finish", Visitor.finish),
    ("result", lambda one: one.page(f"/result/{one.attempt['id']}/")),
    ("leaderboard", lambda one: one.page("/leaderboards/")),
]
REQUESTS = list(dict(ROUND))
# No game can be played without these, so they are sent even when they are not measured.
ALWAYS_SENT = {"deal", "finish"}


@dataclass
class Side:
    """One version of the site, and by request the ms of CPU that each of its turns took."""

    site: Site
    postgres: Postgres | None
    visitors: list[Visitor]
    spent: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    in_database: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def take_turn(self, name: str, act: Callable[[Visitor], object]) -> None:
        workers, backends = self.site.process.children(), postgres_processes(self.postgres)
        site_before, database_before = cpu_ms(workers), cpu_ms(backends)
        for visitor in self.visitors:
            act(visitor)
        database = cpu_ms(backends) - database_before
        self.spent[name].append((cpu_ms(workers) - site_before + database) / PLAYERS)
        self.in_database[name].append(database / PLAYERS)


def cpu_ms(processes: list[psutil.Process]) -> float:
    """From the scheduler, which counts nanoseconds where the usual figure counts in 10 ms."""
    tasks = (
        task for one in processes for task in Path(f"/proc/{one.pid}/task").glob("*/schedstat")
    )
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6


def postgres_processes(postgres: Postgres | None) -> list[psutil.Process]:
    if postgres is None:
        return []
    pid = (postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
    backends = []
    for child in psutil.Process(int(pid)).children():
        # One that is just ending has no command line left.
        with suppress(psutil.NoSuchProcess, IndexError):
            if "autovacuum" not in child.cmdline()[0]:
                backends.append(child)
    return backends


def fill(environment: dict[str, str], games: int) -> list[dict[str, str]]:
    """Gives the players' credentials."""
    demo = ["demo_data", "--players", "200", "--solves", "1000", "--days", "5"]
    subprocess.check_output([*SUDOKUSITE, *demo], env=environment)
    code = PROBE.format(games=games, players=PLAYERS)
    printed = subprocess.check_output([*SUDOKUSITE, "shell", "-v0", "-c", code], env=environment)
    return [json.loads(line) for line in printed.splitlines()]


def copy_site(source: dict[str, str], target: dict[str, str]) -> None:
    shutil.copytree(source["SUDOKU_DATA_DIR"], target["SUDOKU_DATA_DIR"])
    if source["DATABASE_URL"]:
        dump = subprocess.check_output([_postgres_program("pg_dump"), source["DATABASE_URL"]])
        load = [_postgres_program("psql"), "-v", "ON_ERROR_STOP=1", target["DATABASE_URL"]]
        subprocess.check_output(load, input=dump)


def _postgres_program(name: str) -> str:
    return str(Path(find_program("postgresql")).resolve().with_name(name))


@contextmanager
def two_sites(on_postgres: bool) -> Iterator[list[tuple[dict[str, str], Postgres | None]]]:
    """The environment and the database of two empty sites: the release's, and today's."""
    with (
        scratch_environment(on_postgres) as (old, old_postgres),
        scratch_environment(on_postgres) as new,
        release_folder() as folder,
    ):
        yield [(with_code(old, folder), old_postgres), new]


@contextmanager
def both_sides(on_postgres: bool, games: int) -> Iterator[tuple[Side, Side]]:
    """The release and today's code, each on its own copy of data that the release made."""
    with two_sites(on_postgres) as ((old, old_postgres), (new, new_postgres)), ExitStack() as stack:
        credentials = fill(old, games)
        copy_site(old, new)

        def start(environment: dict[str, str], postgres: Postgres | None) -> Side:
            if postgres:  # Both then plan their queries from the same figures.
                query(environment, "ANALYZE")
            unheld = environment | {"SUDOKU_MIN_MS_PER_CELL": "0"}
            site = stack.enter_context(serving(unheld, "--workers", "1"))
            visitors = [
                Visitor(HTTPConnection("127.0.0.1", site.port), **one) for one in credentials
            ]
            return Side(site, postgres, visitors)

        yield start(old, old_postgres), start(new, new_postgres)


def run(database: str, rounds: int, requests: list[str]) -> list[bool]:
    with both_sides(database == "postgresql", rounds + 1) as sides:
        steps = [(name, act) for name, act in ROUND if name in {*requests, *ALWAYS_SENT}]
        for number in range(rounds + 1):
            for name, act in steps:
                # Each side goes first in every other round. The first round only warms them up.
                for side in sides if number % 2 else reversed(sides):
                    side.take_turn(name if number else "warming up", act)
    for name in requests:
        print(f"{database}, {name}: {_compare([name], *sides)[1]}")
    met = []
    for names, target in TARGETS.items():
        if set(names) <= set(requests):
            ratio, figure = _compare(names, *sides)
            title = f"{database}, {' + '.join(names)}"
            met.append(report(title, figure, f"{target}x", ratio <= target))
    return met


def _compare(names: Sequence[str], release: Side, today: Side) -> tuple[float, str]:
    def turns(spent: dict[str, list[float]]) -> list[float]:
        return [sum(turn) for turn in zip(*(spent[name] for name in names), strict=True)]

    # Turns that were taken side by side met the same noise, so each pair gives a ratio.
    ours, theirs = turns(today.spent), turns(release.spent)
    ratio = median(now / then for now, then in zip(ours, theirs, strict=True))
    figure = f"{ratio:.2f}x, {median(ours):.2f} ms"
    if today.postgres:
        figure += f" ({median(turns(today.in_database)):.2f} in the database server)"
    return ratio, f"{figure} against {median(theirs):.2f} ms in {RELEASE}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--requests", nargs="+", choices=REQUESTS, default=REQUESTS)
    parser.add_argument("--rounds", type=int, default=10, help="games that each player plays")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    if not 1 <= options.rounds <= 100:
        parser.error("--rounds must be from 1 to 100.")
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    results = [met for one in databases for met in run(one, options.rounds, options.requests)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
