"""Judges the variants' games, reads Solo's, and compares the cost of making them with Solo's."""

import subprocess
from argparse import ArgumentParser
from functools import partial
from itertools import pairwise
from shutil import which
from time import process_time
from typing import NamedTuple

from benchmarks.report import report, report_all
from benchmarks.sat_judge import solutions
from benchmarks.speed import cpu_seconds
from games.engine.assessment import Graded, assess
from games.engine.formats import read_text
from games.engine.generator import PATIENCE, GeneratedGame, generate
from games.engine.grader import solving_path
from games.engine.levels import LEVELS_OF
from games.engine.parallel import parallel_map
from tests.engine.judge import described, wrong_steps

SOLO = which("sgt-solo") or "/usr/games/sgt-solo"
SOLO_GAMES = 100
SOLO_KINDS = ("2x2dt", "2x3db", "3x3xdi", "9jdi", "3x3kdb", "3x3kda")
RIVALS = {
    ("diagonal", "expert"): "3x3xda",
    ("jigsaw", "expert"): "9jda",
    ("killer", "hard"): "3x3kda",
}
# The two sides take turns, so that a change in the machine's load falls on both.
ROUNDS = 10


class Verdict(NamedTuple):
    score: int
    seconds: float
    is_unique: bool
    steps: int
    wrong_steps: int


def solo(parameters: str, count: int) -> str:
    return subprocess.check_output([SOLO, "--generate", str(count), parameters], text=True)


def make(variant: str, level: str, seed: int) -> GeneratedGame:
    return generate(level, str(seed), patience=PATIENCE, variant=variant)


def judge(variant: str, level: str, seed: int) -> Verdict:
    started = process_time()
    game = make(variant, level, seed)
    seconds = process_time() - started
    is_unique = solutions(described(game)) == [game.answer]
    path = solving_path(game.puzzle, game.geometry)
    return Verdict(game.score, seconds, is_unique, len(path), len(wrong_steps(path, game.answer)))


def check_variant(variant: str, games: int) -> list[bool]:
    by_level = {
        level: list(parallel_map(partial(judge, variant, level), range(games)))
        for level in LEVELS_OF[variant]
    }
    verdicts = [verdict for level in by_level.values() for verdict in level]
    scores = [sorted(verdict.score for verdict in level) for level in by_level.values()]
    ranges = ", ".join(f"{level[0]}-{level[-1]}" for level in scores)
    apart = all(lower[-1] < higher[0] for lower, higher in pairwise(scores))
    wrong = sum(verdict.wrong_steps for verdict in verdicts)
    steps = sum(verdict.steps for verdict in verdicts)
    slowest = max(verdict.seconds for verdict in verdicts)
    return [
        report_all(f"{variant}, one solution", [verdict.is_unique for verdict in verdicts]),
        report(f"{variant}, wrong steps", f"{wrong} of {steps:,}", "none", not wrong),
        report(f"{variant}, scores by level", ranges, "no overlap", apart),
        report(f"{variant}, slowest game", f"{slowest:.2f} s", "under 1 s", slowest < 1),
    ]


def check_reading(parameters: str) -> list[bool]:
    read = [assess(entry) for entry in read_text(solo(parameters, SOLO_GAMES))]
    graded = [each for each in read if isinstance(each, Graded)]
    named = sum(each.grade.tier is not None for each in graded)
    return [
        report(f"Solo's {parameters}, read", str(len(graded)), "100", len(graded) == SOLO_GAMES),
        report(f"Solo's {parameters}, by named steps", str(named), "at least 98", named >= 98),
    ]


def check_cost(variant: str, level: str, games: int) -> bool:
    parameters, each_round = RIVALS[variant, level], max(1, games // ROUNDS)
    ours = theirs = 0.0
    for turn in range(ROUNDS):
        theirs += cpu_seconds(partial(solo, parameters, each_round))
        for seed in range(turn * each_round, (turn + 1) * each_round):
            ours += cpu_seconds(partial(make, variant, level, seed))
    ours_ms, theirs_ms = (1000 * total / each_round / ROUNDS for total in (ours, theirs))
    figure = f"{ours / theirs:.2f}x, {ours_ms:.0f} ms against {theirs_ms:.0f} ms"
    measure = f"{variant} {level}, CPU beside Solo's {parameters}"
    return report(measure, figure, "at most 2x, aim 1x", ours <= 2 * theirs)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of each variant and level")
    games = parser.parse_args().games
    if not which(SOLO):
        raise SystemExit("This needs Simon Tatham's Solo, from Debian's package sgt-puzzles.")
    passed = [check_cost(variant, level, games) for variant, level in RIVALS]
    for parameters in SOLO_KINDS:
        passed += check_reading(parameters)
    for variant in LEVELS_OF:
        if variant != "classic":
            passed += check_variant(variant, games)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
