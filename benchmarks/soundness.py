"""Compares every step of a solving path with the answer that the search finds."""

from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.report import report
from games.engine.generator import generate
from games.engine.grader import solving_path
from games.engine.solver import solve


class Audit(NamedTuple):
    steps: int
    wrong: int
    solved: bool


def audit(puzzle: str) -> Audit:
    answer, path = solve(puzzle), solving_path(puzzle)
    wrong = sum(
        any(answer[cell] != str(digit) for cell, digit in step.placements)
        or any(answer[cell] == str(digit) for cell, digit in step.eliminations)
        for step in path
    )
    return Audit(len(path), wrong, sum(len(step.placements) for step in path) == puzzle.count("0"))


def audit_generated(level: str, seed: str) -> tuple[int, Audit]:
    """A generated game's score and audit."""
    game = generate(level, seed)
    return game.score, audit(game.puzzle)


def check_steps(name: str, audits: Iterable[Audit]) -> bool:
    steps, wrong, _ = map(sum, zip(*audits, strict=True))
    return report(f"Wrong steps, {name}", f"{wrong} of {steps:,}", "none", not wrong)
