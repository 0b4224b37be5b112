"""Mean CPU time to serve the review of a master game, each asked for once."""

import sys
from argparse import ArgumentParser
from statistics import mean

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.scratch_site import scratch_environment

MAX_MS = 150


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each request")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.games <= 250:
        parser.error("--games must be from 1 to 250.")
    with scratch_environment(options.postgresql) as (environment, _postgres):
        costs = in_site(environment, "benchmarks.reviews_probe.measure", options.games)
    met = []
    for request, spent in costs.items():
        figure = (
            f"{mean(spent):.0f} ms on average over {len(spent)} games, {max(spent):.0f} at most"
        )
        met.append(report(request, figure, f"{MAX_MS} ms on average", mean(spent) <= MAX_MS))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
