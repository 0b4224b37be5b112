"""Compares the engine's CPU time with qqwing's, and times its answers to bad input."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from benchmarks import qqwing
from benchmarks.data import data_parser, explainer_ratings, solution_counts
from benchmarks.report import report
from games.engine.errors import BadPuzzle, ImpossibleRules
from games.engine.generator import generate
from games.engine.grader import grade
from games.engine.levels import DEFAULT_RULES
from games.engine.solver import count_solutions

GAMES = 1000
# The two sides take turns, so that a change in the machine's load falls on both.
ROUNDS = 10
# For each of qqwing's difficulties, our levels and the most that they may take, as a ratio.
TARGETS = {
    "easy": {"easy": 0.5, "medium": 0.5},
    "intermediate": {"hard": 1.0},
    "expert": {"expert": 3.0, "master": 3.0},
}
SPARSE_GRIDS = [
    "0" * 81,
    "000009000000000000600700000000000000005000000000000000000900100000000000000000000",
    # These two have a contradiction that shows only deep in a search.
    "103206000000000000000000000400000030000600000900000620008000300500000004000400260",
    "830960000000000000500004000001020096000000003000000000000000069046000030000030000",
]


def cpu_seconds(work: Callable[[], object]) -> float:
    """Ours and that of the programs that we run."""
    before = _cpu_clock()
    work()
    return _cpu_clock() - before


def _cpu_clock() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def compare(measure: str, ours: float, theirs: float, count: int, target: float) -> bool:
    each = f"{1000 * ours / count:.2f} ms against qqwing's {1000 * theirs / count:.2f} ms"
    figure = f"{ours / theirs:.2f}x, {each}"
    return report(measure, figure, f"at most {target:g}x", ours <= target * theirs)


def check_uniqueness(puzzles: Sequence[str]) -> bool:
    ours = cpu_seconds(lambda: [count_solutions(puzzle) for puzzle in puzzles])
    theirs = cpu_seconds(lambda: qqwing.count_solutions(puzzles))
    return compare(f"Uniqueness, {len(puzzles):,} puzzles", ours, theirs, len(puzzles), 1)


def check_generating(difficulty: str, targets: dict[str, float]) -> list[bool]:
    order = ["--generate", str(GAMES // ROUNDS), "--difficulty", difficulty, "--one-line"]
    theirs, ours = 0.0, dict.fromkeys(targets, 0.0)
    for turn in range(ROUNDS):
        theirs += cpu_seconds(partial(qqwing.run, order))
        for level in targets:
            for seed in range(turn, GAMES, ROUNDS):
                ours[level] += cpu_seconds(partial(generate, level, str(seed)))
    return [
        compare(f"{GAMES:,} {level} games, beside {difficulty}", ours[level], theirs, GAMES, target)
        for level, target in targets.items()
    ]


def check_verdicts(grids: Sequence[str]) -> bool:
    def judge(grid: str) -> None:
        with suppress(BadPuzzle):
            grade(grid)

    slowest = max(cpu_seconds(partial(judge, grid)) for grid in grids)
    measure = f"Slowest grade or refusal of {len(grids)} sparse, broken and hardest grids"
    return report(measure, f"{slowest:.2f} s", "under 1 s", slowest < 1)


def check_impossible_rules() -> bool:
    def attempt(level: str) -> None:
        with suppress(ImpossibleRules):
            generate(level, "0", rules)

    rules = [replace(each, min_score=1, max_score=1) for each in DEFAULT_RULES]
    slowest = max(cpu_seconds(partial(attempt, each.name)) for each in rules)
    measure = "Slowest refusal of a level's impossible rules"
    return report(measure, f"{slowest:.2f} s", "about 2 s, under 3 s", slowest < 3)


def main() -> int:
    folder = data_parser(__doc__).parse_args().folder
    rated = explainer_ratings(folder)
    hardest = [puzzle for puzzle, rating in rated if rating >= 9]
    passed = [
        check_uniqueness([puzzle for puzzle, _ in rated]),
        check_verdicts([*SPARSE_GRIDS, *(grid for grid, _ in solution_counts(folder)), *hardest]),
        check_impossible_rules(),
    ]
    for difficulty, targets in TARGETS.items():
        passed += check_generating(difficulty, targets)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
