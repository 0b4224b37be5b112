"""CPU time of each request on the costliest logs, beside a log of as many digits.

On PostgreSQL, also the bytes that an ordinary solve's log takes, before and after compaction.
"""

import sys
from argparse import ArgumentParser

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.scratch_site import scratch_environment

MAX_TIMES_DIGITS = 3
MAX_TIMES_SHORT_LOG = 1.5
MAX_LOG_BYTES = 3000
SHORT_LOG = "a short log"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=19_500, help="in each log")
    parser.add_argument("--solves", type=int, default=3000, help="whose logs are weighed")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with scratch_environment(options.postgresql) as (environment, _postgres):
        costs = in_site(environment, "benchmarks.logs_probe.measure", options.changes, SHORT_LOG)
        met = []
        for ids in ("the page's ids", "UUIDs") if options.postgresql else ():
            size = in_site(environment, "benchmarks.logs_probe.weigh", options.solves, ids)
            figure = (
                "{compact:,.0f} bytes, from {batches:,.0f} in batches, at {rate:.0f} logs a second"
            ).format(**size)
            target, fits = f"at most {MAX_LOG_BYTES:,}", size["compact"] <= MAX_LOG_BYTES
            met.append(report(f"a solve's log, with {ids}", figure, target, fits))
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
