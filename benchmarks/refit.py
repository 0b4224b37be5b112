"""Whether refitting ten times the solves takes at most 12 times as long, while play goes on."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import report
from benchmarks.scale import filled
from benchmarks.shell import in_site

MOST = 12


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--solves", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the databases for reuse")
    options = parser.parse_args()
    met, runs = [], []
    with TemporaryDirectory(prefix="sudokusite-refit-") as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        for size in options.solves:
            site = filled(folder, None, options.players, size)
            runs.append(run := in_site(site, "benchmarks.refit_probe.refit_during_play"))
            figure = (
                f"{run['games']} games, the slowest request {run['slowest']:.2f} s, "
                f"{run['lost']} estimates or ratings with a wrong count of solves"
            )
            good = run["games"] > 0 and not run["lost"]
            met.append(report(f"play during {size:,}", figure, "some games, none wrong", good))
    for clock in ("by the clock", "of CPU"):
        small, large = (run[clock] for run in runs)
        figure = f"{large / small:.1f}x, from {small:.1f} to {large:.1f} s {clock}"
        met.append(report("refit", figure, f"{MOST}x", large <= MOST * small))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
