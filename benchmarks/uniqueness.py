"""Checks the generators against qqwing, and the solver against known counts of solutions."""

from functools import partial

from benchmarks import qqwing
from benchmarks.data import data_parser, solution_counts
from benchmarks.report import report_all
from games.engine.classic import classic_game
from games.engine.generator import generate
from games.engine.levels import LEVELS
from games.engine.parallel import parallel_map
from games.engine.solver import count_solutions

GAMES_PER_LEVEL = 1000
CLASSIC_GAMES = 300


def check_unique(name: str, puzzles: list[str]) -> bool:
    counts = qqwing.count_solutions(puzzles)
    return report_all(f"{name}, one solution by qqwing", [count == 1 for count in counts])


def check_counts(known: list[tuple[str, int]]) -> bool:
    results = [count_solutions(puzzle, count + 1) == count for puzzle, count in known]
    return report_all("solution-counts.txt, exact count by our solver", results)


def main() -> int:
    passed = [check_counts(solution_counts(data_parser(__doc__).parse_args().folder))]
    for level in LEVELS:
        games = parallel_map(partial(generate, level), map(str, range(GAMES_PER_LEVEL)))
        passed.append(check_unique(level, [game.puzzle for game in games]))
    classics = [classic_game(seed % 3, seed)[0] for seed in range(CLASSIC_GAMES)]
    passed.append(check_unique("classic", classics))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
