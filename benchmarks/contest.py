"""Plays live contests on real servers over loopback, and measures the CPU of their polls."""

import asyncio
import os
import resource
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.browser import Failed
from benchmarks.contest_costs import Costs
from benchmarks.contest_guest import Guest, gather_guests, start
from benchmarks.contest_live import SAVE_SECONDS, Live, percentile, sleep_until
from benchmarks.costs import cpu_ms, postgres_processes
from benchmarks.report import report
from tests.prepared_data import prepared_environment
from tests.scratch_site import scratch_environment
from tests.servers import Site

# By database: the players, the servers, and each server's workers.
SETUPS = {"sqlite": (100, 1, 2), "postgresql": (200, 2, 1)}
FEW, MANY = 10, 200
BOARD_SECONDS = 2
SHOWN_SECONDS = 3
SHARE = 0.95
# An easy game has more blanks than this, and each save fills one.
MAX_SAVES = 20


@contextmanager
def servers(database: str) -> Iterator[tuple[list[int], Callable[[], float]]]:
    """Gives their ports, and a meter of the CPU that they and PostgreSQL have used."""
    _players, count, workers = SETUPS[database]
    with ExitStack() as stack:
        scratch, postgres = stack.enter_context(scratch_environment(database == "postgresql"))
        folder, sites = Path(scratch["SUDOKU_DATA_DIR"]).parent, []
        for number in range(count):
            data = folder / f"server{number}"
            environment = prepared_environment(data, DATABASE_URL=scratch["DATABASE_URL"])
            sites.append(Site(environment, data.with_suffix(".log"), ["--workers", str(workers)]))
            stack.callback(sites[-1].stop)
        ports = [site.wait_until_ready().port for site in sites]

        def used() -> float:
            workers = [worker for site in sites for worker in site.process.children()]
            return cpu_ms(workers + postgres_processes(postgres))

        yield ports, used


async def measure(
    database: str, ports: list[int], used: Callable[[], float], options: Namespace
) -> list[bool]:
    everyone: list[Guest] = []

    async def lobby(players: int) -> list[Guest]:
        guests = await gather_guests(ports, players)
        everyone.extend(guests)
        return guests

    try:
        # These two count down while the live contest is played. Nobody is sending them anything.
        sizes = (FEW, MANY) if options.part != "live" else ()
        costs = [Costs(await lobby(size), used) for size in sizes]
        starts = [await start(one.guests) for one in costs]
        met = []
        if options.part != "costs":
            guests = await lobby(options.players or SETUPS[database][0])
            met += await play_live(database, Live(guests, options.saves))
        if costs:
            await sleep_until(max(starts))
            met += await compare_costs(database, costs[0], costs[1], options.rounds)
        return met
    except Failed as error:
        return [report(f"{database}, the run", str(error), "no error", False)]
    finally:
        for guest in everyone:
            guest.browser.close()


async def play_live(database: str, live: Live) -> list[bool]:
    await live.play()
    players = len(live.guests)
    print(f"      {database}, {players} players, load average {os.getloadavg()[0]:.1f}")
    for kind, waits in live.waits.items():
        usual, slow = (percentile(waits, share) * 1000 for share in (0.5, SHARE))
        print(f"        {kind}: {len(waits):,}, median {usual:.0f} ms, 95% in {slow:.0f} ms")
    for error, count in live.errors.most_common(5):
        print(f"        {count:,} times: {error}")
    in_time = sum(seconds <= BOARD_SECONDS for seconds in live.boards) / players
    boards = f"{in_time:.0%}, the last after {percentile(live.boards, 1):.2f} s"
    delays = live.delays()
    slow = percentile(delays, SHARE)
    shown = f"95% in {slow:.2f} s, median {percentile(delays, 0.5):.2f} s"
    return [
        report(f"{database}, errors", f"{live.errors.total():,}", "none", not live.errors),
        report(f"{database}, a board in {BOARD_SECONDS} s", boards, "95%", in_time >= SHARE),
        report(f"{database}, a move shows", shown, f"{SHOWN_SECONDS} s", slow <= SHOWN_SECONDS),
    ]


async def compare_costs(database: str, few: Costs, many: Costs, rounds: int) -> list[bool]:
    # The large contest goes first, and warms the workers up.
    await many.enter()
    await few.enter()
    for _round in range(rounds):
        await many.play_round()
        await few.play_round()
    print(
        f"      {database}, CPU with {MANY} players: entering {many.entering:.2f} ms, "
        f"the play page {many.play_page:.2f} ms"
    )
    return [
        _ratio(f"{database}, a poll to a save, {FEW} players", few.poll, few.save, 1),
        _ratio(f"{database}, a poll to a save, {MANY} players", many.poll, many.save, 1),
        _ratio(f"{database}, a poll with {MANY} players to {FEW}", many.poll, few.poll, 2),
    ]


def _ratio(name: str, ms: float, other_ms: float, most: int) -> bool:
    figure = f"{ms / other_ms:.2f}x, {ms:.2f} ms against {other_ms:.2f} ms"
    # A cost is a difference, and one that noise has made negative shows nothing.
    return report(name, figure, f"{most}x", 0 < ms <= most * other_ms)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SETUPS)
    parser.add_argument("--part", choices=["live", "costs"])
    parser.add_argument("--players", type=int, help="in the live contest")
    parser.add_argument("--saves", type=int, default=4, help=f"each, {SAVE_SECONDS} s apart")
    parser.add_argument("--rounds", type=int, default=2, help="of the CPU measurements, 8 s each")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    if options.players is not None and not 2 <= options.players <= MANY:
        parser.error(f"--players must be from 2 to {MANY}.")
    if not 1 <= options.saves <= MAX_SAVES:
        parser.error(f"--saves must be from 1 to {MAX_SAVES}.")
    if not 1 <= options.rounds <= MAX_SAVES // 2:
        parser.error(f"--rounds must be from 1 to {MAX_SAVES // 2}.")
    # Each player holds a connection or two to each server.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    met = []
    for database in [options.only] if options.only else SETUPS:
        with servers(database) as (ports, used):
            met += asyncio.run(measure(database, ports, used, options))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
