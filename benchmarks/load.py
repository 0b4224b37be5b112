"""How many players two workers hold, as a ratio to the last release in the same run."""

import asyncio
import gc
import json
import math
import random
import re
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from typing import Any

from benchmarks.browser import Browser
from benchmarks.contest_live import percentile
from benchmarks.costs import copy_site, cpu_ms, postgres_processes, two_sites
from benchmarks.load_player import Player, Record
from benchmarks.release import RELEASE
from benchmarks.report import report
from tests.remote import query
from tests.scratch_site import serving
from tests.servers import ROOT, SUDOKUSITE, Postgres, Site

# Players make their first save within this time, which is the slowest pace. It is not measured.
WARM_UP_SECONDS = 60
MEASURED_SECONDS = 60
# A site holds its players if there is no error, and 99% of saves take at most this.
HOLDS_SECONDS = 1
# A surge lasts as long as the measured time. Its players make their first save within this time.
SURGE_ARRIVAL_SECONDS = 10
# So many measured times follow a surge. A site with little CPU to spare needs several to catch up.
RECOVERY_ROUNDS = 10
STEP = 1.1
# For each database: the least ratio to the release, and where the two searches start.
TARGETS = {"postgresql": 3, "sqlite": 2}
GUESSES = {"postgresql": [1750, 5500], "sqlite": [1100, 3000]}


@dataclass
class Side:
    name: str
    is_release: bool
    environment: dict[str, str]
    postgres: Postgres | None
    sessions: dict[str, str]

    def most_held(self, players: int) -> int:
        """Steps up or down from a guess, until one number holds and the next does not."""
        held = self.holds(players)
        while True:
            other = round(players * STEP if held else players / STEP)
            if other > len(self.sessions):
                print(f"      No more than {players:,} were tried. Give a higher guess.")
                return players
            if self.holds(other) != held:
                return min(players, other)
            players = other

    def holds(self, count: int) -> bool:
        async def play(site: Site, players: list[Player]) -> bool:
            start = time.monotonic() + WARM_UP_SECONDS
            games = _start(players, WARM_UP_SECONDS, start + MEASURED_SECONDS + 2 * HOLDS_SECONDS)
            is_held = await self._watch(site, record, start, f"{count:,} players")
            await asyncio.gather(*games)
            return is_held

        record = Record()
        with self._serving() as site:
            return asyncio.run(play(site, self._players(site, record, count)))

    def survives_twice(self, count: int) -> list[bool]:
        async def play(site: Site, usual: list[Player], extra: list[Player]) -> list[bool]:
            surge = time.monotonic() + WARM_UP_SECONDS
            round_seconds = MEASURED_SECONDS + 2 * HOLDS_SECONDS
            *rounds, end = (surge + round_seconds * (1 + at) for at in range(RECOVERY_ROUNDS + 1))
            games = _start(usual, WARM_UP_SECONDS, end)
            await asyncio.sleep(WARM_UP_SECONDS)
            games += _start(extra, SURGE_ARRIVAL_SECONDS, surge + MEASURED_SECONDS)
            await self._watch(site, record, surge, f"{2 * count:,} players")
            again = f"{count:,} players again"
            held = [await self._watch(site, record, start, again) for start in rounds]
            await asyncio.gather(*games)
            return held

        record = Record()
        with self._serving() as site:
            players = self._players(site, record, 2 * count)
            held = asyncio.run(play(site, players[:count], players[count:]))
        stored = {game[0]: game[-1] for game in _probe(self.environment, "open_games").values()}
        lost = record.wrong_logs + sum(stored[one.attempt] != one.made for one in players)
        rounds = [str(number) for number, is_held in enumerate(held, 1) if is_held]
        recovery = f"in rounds {', '.join(rounds)} of {len(held)}" if rounds else "no"
        return [
            report("games that lost a move in the surge", str(lost), "none", not lost),
            report(f"holds {count:,} again after twice as many", recovery, "yes", any(held)),
        ]

    @contextmanager
    def _serving(self) -> Iterator[Site]:
        with serving(self.environment, "--workers", "2") as site:
            if self.postgres:
                query(self.environment, "ANALYZE")
            for _each_worker in range(8):
                site.get("/sw.js")
            yield site

    def _players(self, site: Site, record: Record, count: int) -> list[Player]:
        # The site gives the session the name that it has in a returning player's browser.
        reply = site.get("/device/", {"Cookie": f"sessionid={min(self.sessions.values())}"})
        [name] = re.findall(r"sessionid\w*", str(reply.headers)) or ["sessionid"]
        players = []
        for number, game in list(_probe(self.environment, "open_games").items())[:count]:
            browser = Browser([site.port])
            browser.cookies[name] = self.sessions[number]
            # Each names an address of their own, or all would share one budget.
            browser.headers["X-Forwarded-For"] = f"2001:db8:{int(number):x}::1"
            players.append(Player(browser, record, self.is_release, *game))
        if len(players) < count:
            raise SystemExit(f"Only {len(players):,} players have an open game.")
        return players

    async def _watch(self, site: Site, record: Record, start: float, title: str) -> bool:
        """Prints the figures of the measured time from `start`, and says whether they hold."""
        await asyncio.sleep(start - time.monotonic())
        workers = site.process.children()
        before = cpu_ms(workers), time.process_time()
        backends = {one: cpu_ms([one]) for one in postgres_processes(self.postgres)}
        await asyncio.sleep(MEASURED_SECONDS)
        cpu = (cpu_ms(workers) - before[0]) / 1000, time.process_time() - before[1]
        # Connections are renewed now and then, and one that has ended can no longer be counted.
        database = sum(
            cpu_ms([one]) - backends.get(one, 0) for one in postgres_processes(self.postgres)
        )
        cores = [spent / MEASURED_SECONDS for spent in (*cpu, database / 1000)]
        megabytes = sum(one.memory_full_info().pss for one in [site.process, *workers]) / 1e6
        # The last saves get their time, and any that is then unanswered is slow.
        await asyncio.sleep(HOLDS_SECONDS)
        end = start + MEASURED_SECONDS
        waits = defaultdict(list)
        for at, kind, seconds in record.waits:
            if start <= at + seconds < end + HOLDS_SECONDS:
                waits[kind].append(seconds)
        for at, kind in record.unanswered.values():
            if at < end:
                waits[kind].append(time.monotonic() - at)
        errors = Counter(error for at, error in record.errors if start <= at < end)
        errors["A game's stored moves were wrong."] += record.wrong_logs
        errors = +errors
        paces = [pace for at, pace in record.paces if start <= at < end]
        print(
            f"      {self.name}, {title}: saves every {median(paces or [math.inf]):.0f} s; cores: "
            f"server {cores[0]:.2f}, players {cores[1]:.2f}, database {cores[2]:.2f}; "
            f"{megabytes:.0f} MB"
        )
        for kind, found in waits.items():
            middle, slow = (1000 * percentile(found, share) for share in (0.5, 0.99))
            print(f"        {kind}: {len(found):,}, median {middle:.0f} ms, 99% in {slow:.0f} ms")
        for error, times in errors.most_common(3):
            print(f"        {times:,} times: {error}")
        sys.stdout.flush()
        return not errors and percentile(waits["save"], 0.99) <= HOLDS_SECONDS


def _start(players: list[Player], within: float, until: float) -> list[asyncio.Task[None]]:
    now = time.monotonic()
    return [
        asyncio.create_task(one.play(now + random.uniform(0, within), until)) for one in players
    ]


def _probe(environment: dict[str, str], name: str) -> Any:
    # Only the benchmarks come from today's folder.
    code = (
        f"import benchmarks; benchmarks.__path__ = [{str(ROOT / 'benchmarks')!r}]; "
        f"from benchmarks.load_probe import {name}; {name}()"
    )
    command = [*SUDOKUSITE, "shell", "-v0", "-c", code]
    return json.loads(subprocess.check_output(command, env=environment))


@contextmanager
def both_sides(database: str, players: int) -> Iterator[tuple[Side, Side]]:
    """The release and today's code, each on its own copy of data that the release made."""
    with two_sites(database == "postgresql") as ((old, old_postgres), (new, new_postgres)):
        sizes = ["--players", str(players), "--solves", str(2 * players), "--days", "10"]
        subprocess.check_output([*SUDOKUSITE, "demo_data", *sizes], env=old)
        sessions = _probe(old, "seat_players")
        copy_site(old, new)
        settings = {"SUDOKU_PROXIES": "1", "SUDOKU_BACKUPS": "off"}
        yield (
            Side(f"{database}, {RELEASE}", True, old | settings, old_postgres, sessions),
            Side(f"{database}, today", False, new | settings, new_postgres, sessions),
        )


def run(database: str, guesses: list[int]) -> list[bool]:
    with both_sides(database, math.ceil(2 * STEP * max(guesses))) as (release, today):
        theirs, ours = release.most_held(guesses[0]), today.most_held(guesses[1])
        figure = f"{ours / theirs:.1f}x, {ours:,} against {theirs:,} in {RELEASE}"
        target = TARGETS[database]
        met = report(f"{database}, players held", figure, f"{target}x", ours >= target * theirs)
        return [met, *today.survives_twice(min(ours, len(today.sessions) // 2))]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument(
        "--guesses", type=int, nargs=2, metavar=("RELEASE", "TODAY"), help="players to try first"
    )
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # A collection among so many players would count as the server's wait.
    databases = [options.only] if options.only else TARGETS
    results = [met for one in databases for met in run(one, options.guesses or GUESSES[one])]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
