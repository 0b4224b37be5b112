"""The share of each hot request's CPU that each speed trick saves, measured alone."""

import subprocess
import sys
from argparse import ArgumentParser

from tests.scratch_site import scratch_environment
from tests.servers import SUDOKUSITE

SAVES = ["save", "session-save", "guest-save"]
REQUESTS = [*SAVES, "deal", "home", "play", "finish", "result", "leaderboard"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--requests", nargs="+", choices=REQUESTS, default=REQUESTS)
    parser.add_argument("--pairs", type=int, default=25, help="runs with a trick and without it")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    if options.pairs < 1:
        parser.error("--pairs must be at least 1.")
    demo = ["demo_data", "--players", "200", "--solves", "1000", "--days", "5"]
    call = f"measure({options.pairs}, {options.requests})"
    probe = f"from benchmarks.tricks_probe import measure; {call}"
    for database in [options.only] if options.only else ["sqlite", "postgresql"]:
        with scratch_environment(database == "postgresql") as (environment, _postgres):
            environment |= {"SUDOKU_MIN_MS_PER_CELL": "0"}
            subprocess.check_output([*SUDOKUSITE, *demo], env=environment)
            subprocess.check_call([*SUDOKUSITE, "shell", "-v0", "-c", probe], env=environment)


if __name__ == "__main__":
    main()
