"""Whether games planted at twice or half their expected time reach the queue, in simulation."""

import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.servers import site_environment

LEAST_FOUND = 0.9
MAX_FALSE = 0.03


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    options = parser.parse_args()
    met = []
    for seed in options.seeds:
        with TemporaryDirectory(prefix="sudokusite-") as scratch:
            site = site_environment(scratch)
            shares = in_site(site, "tests.ratings.simulation.simulate", options.games, seed)
        for stage, (found, false) in shares.items():
            figure = f"{found:.0%} of planted games, {false:.2%} of the others"
            target = f"at least {LEAST_FOUND:.0%}, at most {MAX_FALSE:.0%}"
            good = found >= LEAST_FOUND and false <= MAX_FALSE
            met.append(report(f"seed {seed}, {stage}", figure, target, good))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
