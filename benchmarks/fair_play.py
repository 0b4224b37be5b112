"""How many honest and copied solves the fair play rules hold, in simulation, and at what cost."""

import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

from benchmarks.report import report
from benchmarks.shell import in_site
from tests.servers import site_environment

MAX_HONEST_HELD = 0.005
LEAST_COPIES_HELD = 0.9
MAX_MS_A_FINISH = 10


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80, help="of each level")
    parser.add_argument("--solves", type=int, default=50, help="honest ones, of each game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory(prefix="sudokusite-") as scratch:
        site, probe = site_environment(scratch), "benchmarks.fair_play_probe.measure"
        found = in_site(site, probe, options.games, options.solves, options.seed)
    met = []
    for name, (held, solves) in found["honest"].items():
        good = held / solves <= MAX_HONEST_HELD
        figure, target = _share(held, solves), f"at most {MAX_HONEST_HELD:.1%}"
        met.append(report(f"honest solves held, {name}", figure, target, good))
    for name, (held, solves) in found["copies"].items():
        good = held / solves >= LEAST_COPIES_HELD
        figure, target = _share(held, solves), f"at least {LEAST_COPIES_HELD:.0%}"
        met.append(report(f"copies held, {name}", figure, target, good))
    judged, solves = found["judged"]
    figure = _share(judged, solves)
    met.append(report("honest finishes whose order is judged", figure, "few", judged < solves / 2))
    for name, (mean_ms, most_ms) in found["cpu"].items():
        print(f"      CPU to judge {name}: {mean_ms:.1f} ms on average, {most_ms:.0f} ms at most")
    # The other finishes only compare two numbers.
    mean_ms = found["cpu"]["a whole finish whose order matters"][0] * judged / solves
    figure, target = f"{mean_ms:.2f} ms", f"at most {MAX_MS_A_FINISH} ms"
    met.append(report("CPU added to the mean finish", figure, target, mean_ms <= MAX_MS_A_FINISH))
    return 0 if all(met) else 1


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.2%}, {part:,} of {whole:,}"


if __name__ == "__main__":
    sys.exit(main())
