"""Many players at once on a real server with two workers, driven by wrk over loopback."""

import json
import math
import os
import resource
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.report import report
from tests.scratch_site import scratch_environment, serving
from tests.servers import SUDOKUSITE, Site

SCRIPT = Path(__file__).with_suffix(".lua")
TURN_SECONDS = 5
# For wrk to start a thread for each player, so that all play the same minute.
SEATING_SECONDS = 5
# A request that is unanswered this long after the last turn is an error.
LAST_REPLY_SECONDS = 5
MAX_MB = 200
# SQLite holds a number of players if there is no error, and 99% of saves take at most this.
HOLDS_MS = 1000
SEARCH_STEP = 100


@dataclass
class Run:
    players: int
    seconds: int
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    pss_mb: float = 0
    rss_mb: float = 0
    cores: float = 0

    def percentile(self, kind: str, share: float) -> float:
        waits = sorted(self.waits[kind]) or [math.inf]
        return waits[math.ceil(share * len(waits)) - 1]

    def show(self, database: str) -> None:
        print(
            f"      {database}, {self.players:,} players for {self.seconds} s: the server used "
            f"{self.cores:.2f} cores, load average {os.getloadavg()[0]:.1f}"
        )
        for kind, waits in self.waits.items():
            print(
                f"        {kind}: {len(waits):,}, {len(waits) / self.seconds:.1f} a second, median "
                f"{self.percentile(kind, 0.5):.0f} ms, 99% in {self.percentile(kind, 0.99):.0f} ms"
            )
        for error, count in self.errors.most_common(5):
            print(f"        {count:,} times: {error}")
        sys.stdout.flush()


def fill(environment: dict[str, str], players: int) -> None:
    history = ["demo_data", "--players", str(players), "--solves", str(5 * players), "--days", "10"]
    code = f"from benchmarks.load_players import seat_players; seat_players({TURN_SECONDS})"
    for command in (history, ["shell", "-v0", "-c", code]):
        subprocess.check_output([*SUDOKUSITE, *command], env=environment)


def play(environment: dict[str, str], players: int, seconds: int) -> Run:
    data = Path(environment["SUDOKU_DATA_DIR"])
    run = Run(players, seconds)
    # Each player names an address of their own, or all would share one budget.
    with serving(environment | {"SUDOKU_PROXIES": "1"}, "--workers", "2") as site:
        limit = SEATING_SECONDS + seconds + LAST_REPLY_SECONDS
        options = [f"-t{players}", f"-c{players}", f"-d{limit}s", f"-s{SCRIPT}"]
        start_ms = (time.monotonic() + SEATING_SECONDS) * 1000
        turns = [TURN_SECONDS * 1000, seconds // TURN_SECONDS, start_ms]
        command = ["wrk", *options, site.url, "--", *map(str, turns)]
        with subprocess.Popen(command, cwd=data / "players", stdout=subprocess.DEVNULL) as wrk:
            _watch(site, wrk, run)
    if wrk.returncode:
        raise SystemExit(f"wrk failed with status {wrk.returncode}.")
    _read_results(data / "players" / "results", run)
    return run


def _watch(site: Site, wrk: subprocess.Popen[bytes], run: Run) -> None:
    processes = [site.process, *site.process.children()]
    before = sum(sum(one.cpu_times()[:2]) for one in processes)
    while wrk.poll() is None:
        memory = [one.memory_full_info() for one in processes]
        run.pss_mb = max(run.pss_mb, sum(one.pss for one in memory) / 1e6)
        run.rss_mb = max(run.rss_mb, sum(one.rss for one in memory) / 1e6)
        time.sleep(1)
    run.cores = (sum(sum(one.cpu_times()[:2]) for one in processes) - before) / run.seconds


def _read_results(file: Path, run: Run) -> None:
    broken, *players = file.read_text().splitlines()
    run.errors += Counter({"A connection failed.": int(broken)})
    for line in players:
        waits, outcome = line.split("\t", 1)
        for kind, ms in json.loads(waits):
            run.waits[kind].append(ms)
        if outcome != "done":
            run.errors[outcome[:200]] += 1


def on_postgresql(players: int, seconds: int) -> bool:
    with scratch_environment(on_postgres=True) as (environment, _postgres):
        fill(environment, players)
        run = play(environment, players, seconds)
    run.show("postgresql")
    memory = f"{run.pss_mb:.0f} MB PSS, {run.rss_mb:.0f} MB of summed RSS"
    met = [
        report("postgresql, errors", f"{run.errors.total():,}", "none", not run.errors),
        report("postgresql, peak memory", memory, f"{MAX_MB} MB PSS", run.pss_mb < MAX_MB),
    ]
    return all(met)


def most_on_sqlite(ceiling: int, seconds: int) -> int:
    """By bisection, each run on a fresh copy of one site."""
    with scratch_environment(on_postgres=False) as (environment, _postgres):
        fill(environment, ceiling)
        data = Path(environment["SUDOKU_DATA_DIR"])
        holds, fails = 0, ceiling // SEARCH_STEP + 1
        while fails - holds > 1:
            middle = (holds + fails) // 2
            copy = shutil.copytree(data, data.with_name(f"run{middle}"))
            run = play(environment | {"SUDOKU_DATA_DIR": str(copy)}, middle * SEARCH_STEP, seconds)
            run.show("sqlite")
            if not run.errors and run.percentile("save", 0.99) <= HOLDS_MS:
                holds = middle
            else:
                fails = middle
    return holds * SEARCH_STEP


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--players", type=int, default=1000, help="on SQLite, the most to try")
    parser.add_argument("--seconds", type=int, default=60, help="the length of each run")
    options = parser.parse_args()
    if sys.platform != "linux" or not shutil.which("wrk"):
        parser.error("This needs Linux and wrk (`apt install wrk`).")
    if not SEARCH_STEP <= options.players <= 5000:
        parser.error(f"--players must be from {SEARCH_STEP} to 5000.")
    if not 0 < options.seconds <= 600 or options.seconds % TURN_SECONDS:
        parser.error(f"--seconds must be a multiple of {TURN_SECONDS}, up to 600.")
    # wrk holds two files open for each player.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    met = options.only == "sqlite" or on_postgresql(options.players, options.seconds)
    if options.only != "postgresql":
        most = most_on_sqlite(options.players, options.seconds)
        print(f"      sqlite holds {most:,} players, of at most {options.players:,} tried")
    sys.exit(not met)


if __name__ == "__main__":
    main()
