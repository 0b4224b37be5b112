"""Kills the server and restarts PostgreSQL while people play, then checks every move and solve."""

import sys
from argparse import ArgumentParser
from statistics import median

from benchmarks.report import report
from tests.crash_trial import CRASHES, open_trial
from tests.scratch_site import scratch_environment


def measure(name: str, rounds: int) -> bool:
    on_postgres, mode = CRASHES[name]
    with scratch_environment(on_postgres) as site, open_trial(*site) as trial:
        recoveries = trial.run(mode, rounds)
        faults = trial.faults()
    for fault in faults:
        print(f"      {fault}")
    moves = sum(len(told.moves) for one in trial.players for told in one.attempts.values())
    figure = (
        f"{len(faults)} faults in {moves:,} moves and {sum(one.solves for one in trial.players):,}"
        f" solves, {sum(one.resent for one in trial.players)} requests resent, back in"
        f" {median(recoveries):.2f} s (at worst {max(recoveries):.2f} s)"
    )
    return report(f"{name}, {rounds} times", figure, "nothing lost or doubled", not faults)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CRASHES)
    parser.add_argument("--rounds", type=int, default=10, help="crashes of each kind")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more.")
    met = [measure(name, options.rounds) for name in ([options.only] if options.only else CRASHES)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
