"""Mean CPU time to serve a drill through the site, and to judge an answer, for each technique."""

import sys
from argparse import ArgumentParser
from statistics import mean

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.scratch_site import scratch_environment

MAX_MS = 50


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="of five drills, for each technique")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.rounds <= 20:
        parser.error("--rounds must be from 1 to 20.")
    with scratch_environment(options.postgresql) as (environment, _postgres):
        costs = in_site(environment, "benchmarks.drills_probe.measure", options.rounds)
    met = []
    for call, by_technique in costs.items():
        worst = max(by_technique, key=by_technique.get)
        most = by_technique[worst]
        figure = f"{mean(by_technique.values()):.1f} ms, and at most {most:.1f} ms, for {worst}"
        met.append(report(call, figure, f"{MAX_MS} ms for each technique", most <= MAX_MS))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
