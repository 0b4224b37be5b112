"""CPU time of each request on the costliest logs, beside a log of as many digits."""

import sys
from argparse import ArgumentParser

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.scratch_site import scratch_environment

MAX_TIMES_DIGITS = 3
MAX_TIMES_SHORT_LOG = 1.5
SHORT_LOG = "a short log"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=19_500, help="in each log")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with scratch_environment(options.postgresql) as (environment, _postgres):
        costs = in_site(environment, "benchmarks.logs_probe.measure", options.changes, SHORT_LOG)
    met = []
    for call, by_log in costs.items():
        baseline, most = "digits", float(MAX_TIMES_DIGITS)
        if SHORT_LOG in by_log:
            baseline, most = SHORT_LOG, MAX_TIMES_SHORT_LOG
        worst = max(by_log, key=by_log.get)
        ratio = by_log[worst] / by_log[baseline]
        figure = f"{by_log[worst]:.1f} ms with {worst}, {ratio:.2f} times that with {baseline}"
        met.append(report(call, figure, f"at most {most:g} times", ratio <= most))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
