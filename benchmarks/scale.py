"""Whether ten times the solves make the site's main requests at most twice as costly."""

import json
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psycopg
from tqdm import trange

from benchmarks.report import report
from tests.programs import find_program
from tests.servers import SUDOKUSITE, Postgres, site_environment

MOST = 2
WARM_UP_TURNS = 5
# A turn is one player doing these in order, so they have a place on each leaderboard they read.
MEASURES = {
    "deal": "dealing",
    "finish": "finishing",
    "result": "the result page",
    "page:all": "leaderboard page, all time",
    "page:week": "leaderboard page, week",
    "rank:all": "own rank, all time",
    "rank:month": "own rank, month",
    "rank:week": "own rank, week",
    "rank:day": "own rank, day",
    "profile": "the profile",
}
PROBE = "from benchmarks.scale_probe import answer; answer()"

Environment = dict[str, str]


def main() -> int:
    options = read_options()
    met = []
    with TemporaryDirectory(prefix="sudokusite-scale-") as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for database in [options.only] if options.only else ["sqlite", "postgresql"]:
            with ExitStack() as stack:
                server = stack.enter_context(postgres(folder)) if database != "sqlite" else None
                sites = [filled(folder, server, options.players, size) for size in options.solves]
                met += compare(database, sites, options.turns)
    return 0 if all(met) else 1


def read_options() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--solves", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--turns", type=int, default=60, help="how many players are timed")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the databases for reuse")
    options = parser.parse_args()
    if not 1 <= options.turns <= options.players - WARM_UP_TURNS:
        parser.error(f"--turns must be at least 1, and {WARM_UP_TURNS} fewer than --players")
    if options.only != "sqlite" and not (find_program("postgresql") and sys.platform == "linux"):
        parser.error("Timing PostgreSQL needs its server programs and Linux. Try --only sqlite.")
    return options


@contextmanager
def postgres(folder: Path) -> Iterator[str]:
    """The address of a throwaway server, whose data rests in the folder between runs."""
    server, kept = Postgres(), folder / "postgresql"
    data = server.folder / "data"
    try:
        if kept.exists():
            shutil.rmtree(data)
            # Unlike shutil.move, this keeps the owner when it crosses file systems.
            subprocess.run(["mv", kept, data], check=True)
        server.start()
        try:
            yield f"postgres://postgres@127.0.0.1:{server.port}"
        finally:
            server.stop()
            subprocess.run(["mv", data, kept], check=True)
    finally:
        server.remove()


def filled(folder: Path, server: str | None, players: int, solves: int) -> Environment:
    """The environment of a site with that much data, which is made unless it is there."""
    name = f"{'postgresql' if server else 'sqlite'}_{players}_{solves}"
    url = f"{server}/{name}" if server else ""
    environment: Environment = site_environment(folder / name, DATABASE_URL=url)
    log_in = folder / name / "log-in.txt"
    if log_in.exists():
        return environment
    shutil.rmtree(folder / name, ignore_errors=True)
    if server:
        run_sql(f"{server}/postgres", f"DROP DATABASE IF EXISTS {name}", f"CREATE DATABASE {name}")
    started = time.monotonic()
    command = [*SUDOKUSITE, "demo_data", "--players", str(players), "--solves", str(solves)]
    printed = subprocess.check_output(command, env=environment)
    print(f"Filled {name} in {time.monotonic() - started:.0f} s", flush=True)
    if server:
        # Autovacuum would do this soon, in the middle of the timing.
        run_sql(url, "VACUUM")
    log_in.write_bytes(printed)
    return environment


def run_sql(url: str, *statements: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def compare(database: str, sites: list[Environment], turns: int) -> list[bool]:
    times = sample(sites, turns)
    met = []
    for measure, label in MEASURES.items():
        (small, small_wall), (large, large_wall) = (
            [1000 * median(column) for column in zip(*times[measure, size], strict=True)]
            for size in (0, 1)
        )
        figure = (
            f"{large / small:.2f}x, from {small:.1f} to {large:.1f} ms of CPU; "
            f"{large_wall / small_wall:.2f}x by the clock"
        )
        met.append(report(f"{database}, {label}", figure, f"{MOST}x", large <= MOST * small))
    return met


def sample(sites: list[Environment], turns: int) -> dict[tuple[str, int], list[list[float]]]:
    """Each request goes to both sizes in turn, so that both meet the same load on the machine."""
    times = defaultdict(list)
    command = [*SUDOKUSITE, "shell", "-v0", "--command", PROBE]
    pipe = subprocess.PIPE
    with ExitStack() as stack:
        probes = [
            stack.enter_context(
                subprocess.Popen(command, env=site, stdin=pipe, stdout=pipe, text=True)
            )
            for site in sites
        ]
        for turn in trange(WARM_UP_TURNS + turns, unit="turn", disable=None, leave=False):
            for measure in MEASURES:
                for size in (turn % 2, 1 - turn % 2):
                    spent = ask(probes[size], measure, turn)
                    if turn >= WARM_UP_TURNS:
                        times[measure, size].append(spent)
    return times


def ask(probe: subprocess.Popen[str], measure: str, turn: int) -> list[float]:
    print(json.dumps([measure, turn]), file=probe.stdin, flush=True)
    line = probe.stdout.readline() if probe.stdout else ""
    if not line.startswith("["):
        raise SystemExit(f"Could not time {MEASURES[measure]}. {line}")
    spent: list[float] = json.loads(line)
    return spent


if __name__ == "__main__":
    sys.exit(main())
