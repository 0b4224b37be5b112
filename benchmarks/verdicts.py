"""Whether the verdicts on levels and the advice are right, in simulation, and what they cost."""

import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.servers import SUDOKUSITE, site_environment

PROBE = "benchmarks.verdicts_probe"
LEAST_STEP_AFTER_ADVICE = 1.15


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--solves", type=int, default=200_000, help="On the site that is timed.")
    options = parser.parse_args()
    met = []
    if options.runs:
        cores = cpu_count() or 1
        shares = [list(range(first, options.runs, cores)) for first in range(cores)]
        with ThreadPoolExecutor(cores) as pool:
            runs = [run for share in pool.map(simulate, shares) for run in share]
        met += judge_verdicts([step for run in runs for step in run["verdicts"]])
        met.append(judge_advice([run["advice"] for run in runs if run["advice"]]))
    if options.solves:
        met += time_pages(options.solves)
    return 0 if all(met) else 1


def simulate(seeds: list[int]) -> Any:
    with TemporaryDirectory(prefix="sudokusite-") as scratch:
        return in_site(site_environment(scratch), f"{PROBE}.runs", seeds)


def judge_verdicts(steps: list[dict[str, Any]]) -> list[bool]:
    close = [step["verdict"] == "too_close" for step in steps if step["truth"] == 1]
    wrong = [step["verdict"].startswith("too") for step in steps if step["truth"] != 1]
    held = [
        bool(step["interval"]) and step["interval"][0] <= step["truth"] <= step["interval"][2]
        for step in steps
    ]
    return [
        report_share("equal levels called too close", close, 0.75, 1),
        report_share("steps of 1.4 called wrong", wrong, 0, 0.05),
        report_share("intervals that hold the true step", held, 0.85, 0.95),
    ]


def judge_advice(runs: list[dict[str, Any]]) -> bool:
    advised = [run for run in runs if run["after"]]
    print(f"      {len(runs)} runs had a wrong step, and {len(advised)} of them got advice")
    mended = [
        min(run["after"]) >= LEAST_STEP_AFTER_ADVICE
        and all(
            after > before
            for wrong, before, after in zip(run["wrong"], run["before"], run["after"], strict=True)
            if wrong
        )
        for run in advised
    ]
    return report_share("advice that mends", mended, 0.9, 1)


def report_share(measure: str, results: list[bool], least: float, most: float) -> bool:
    met = bool(results) and least <= sum(results) / len(results) <= most
    return report(measure, f"{sum(results)} of {len(results)}", f"{least:.0%} to {most:.0%}", met)


def time_pages(solves: int) -> list[bool]:
    with TemporaryDirectory(prefix="sudokusite-") as scratch:
        site = site_environment(scratch)
        fill = ["demo_data", "--players", "2000", "--solves", str(solves)]
        subprocess.run([*SUDOKUSITE, *fill], env=site, check=True, stdout=subprocess.DEVNULL)
        pages = in_site(site, f"{PROBE}.page_seconds")
    print(f"      CPU of the admin's first page, uncached: {pages.pop('first page'):.2f} s")
    return [
        report(f"CPU of {name}", f"{seconds:.2f} s", "1 s", seconds <= 1)
        for name, seconds in pages.items()
    ]


if __name__ == "__main__":
    sys.exit(main())
