"""Runs qqwing, the independent solver that the benchmarks compare with."""

import re
import shutil
import subprocess
from collections.abc import Sequence

_VERDICT = re.compile(r"(is unique)|There are (\d+) solutions|(no solutions|not possible)")


def run(arguments: Sequence[str], puzzles: Sequence[str] = ()) -> str:
    if not shutil.which("qqwing"):
        raise SystemExit("This benchmark needs qqwing. On Debian: apt install qqwing")
    text = "".join(f"{puzzle}\n" for puzzle in puzzles)
    return subprocess.check_output(["qqwing", *arguments], input=text, text=True)


def count_solutions(puzzles: Sequence[str]) -> list[int]:
    """How many solutions qqwing finds for each puzzle."""
    output = run(["--solve", "--count-solutions", "--one-line"], puzzles)
    counts = [1 if unique else int(many or 0) for unique, many, _ in _VERDICT.findall(output)]
    if len(counts) != len(puzzles):
        raise SystemExit(f"qqwing gave {len(counts)} verdicts for {len(puzzles)} puzzles.")
    return counts
