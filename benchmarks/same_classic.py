"""Checks that a seed gives the classic game and score of the last release, and as cheaply."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.release import RELEASE, release_folder
from benchmarks.report import report, report_all
from games.engine.levels import LEVELS
from tests.servers import ROOT

# The two sides take turns, so that a change in the machine's load falls on both.
ROUNDS = 8
# More of the cheap levels, or a round would be too short to time.
GAMES_A_ROUND = {"easy": 250, "medium": 100, "hard": 25, "expert": 25, "master": 25}
MOST = 1.1
PROBE = """
import json, sys, time
from games.engine.generator import generate
level, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
generate(level, "warm-up")
started = time.process_time()
games = [generate(level, str(seed)) for seed in range(first, first + count)]
seconds = time.process_time() - started
print(json.dumps([seconds, [[one.puzzle, one.answer, one.score, one.hardest] for one in games]]))
"""


def generate_in(folder: Path, level: str, turn: int) -> tuple[float, list[object]]:
    count = GAMES_A_ROUND[level]
    command = [sys.executable, "-c", PROBE, level, str(turn * count), str(count)]
    seconds, games = json.loads(subprocess.check_output(command, cwd=folder))
    return seconds, games


def check_level(release: Path, level: str) -> list[bool]:
    ours = theirs = 0.0
    same = []
    for turn in range(ROUNDS):
        old_seconds, old_games = generate_in(release, level, turn)
        new_seconds, new_games = generate_in(ROOT, level, turn)
        ours, theirs = ours + new_seconds, theirs + old_seconds
        same += [old == new for old, new in zip(old_games, new_games, strict=True)]
    ratio = ours / theirs
    return [
        report_all(f"{level}, the same game and score", same),
        report(f"{level}, CPU beside {RELEASE}", f"{ratio:.2f}x", f"{MOST}x", ratio <= MOST),
    ]


def main() -> int:
    with release_folder() as release:
        passed = [met for level in LEVELS for met in check_level(release, level)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
