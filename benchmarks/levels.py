"""Checks that the levels are apart, are not cut too narrowly, and repeat from a seed."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from benchmarks.report import report, report_all
from games.engine.blanking import blank_out
from games.engine.chance import random_answer
from games.engine.geometry import CLASSIC
from games.engine.grader import grade_outline, outline
from games.engine.levels import LevelRules

CANDIDATES = 400
_PRINT_GAMES = """
import platform
from games.engine.generator import generate
from games.engine.levels import LEVELS
print(platform.python_version())
for level in LEVELS:
    for seed in range(40):
        print(generate(level, str(seed)))
"""


def check_overlap(scores: dict[str, list[int]]) -> bool:
    spans = ", ".join(f"{level} {min(each)}-{max(each)}" for level, each in scores.items())
    apart = all(max(lower) < min(upper) for lower, upper in pairwise(scores.values()))
    return report("Scores of generated games", spans, "no overlap", apart)


def check_share_kept(rules: LevelRules) -> bool:
    share = sum(map(rules.aims_at, islice(_candidate_scores(rules), CANDIDATES))) / CANDIDATES
    measure = f"Share of {CANDIDATES} candidates in the range of {rules.name}"
    return report(measure, f"{share:.1%}", "at least 50%", share >= 0.5)


def check_repeatable(other_python: str) -> bool:
    version, *ours = _games_from(sys.executable, hash_seed="1")
    other_version, *theirs = _games_from(other_python, hash_seed="2")
    return report_all(
        f"Same game and score on Python {version} and {other_version}, with other hash seeds",
        [one == other for one, other in zip(ours, theirs, strict=True)],
    )


def _candidate_scores(rules: LevelRules) -> Iterator[int]:
    """Of puzzles that have the level's blanks and need its techniques."""
    random = Random(rules.name)
    while True:
        puzzle = blank_out(
            random_answer(random, CLASSIC), rules.blanks, rules.symmetry, random, CLASSIC
        )
        if puzzle and (path := outline(puzzle, rules.tier)).tier == rules.tier:
            yield grade_outline(path).score


def _games_from(python: str, hash_seed: str) -> list[str]:
    return subprocess.check_output(
        [python, "-c", _PRINT_GAMES],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    ).splitlines()
