"""Measures how well the score follows people, and checks the techniques and the levels."""

import shutil
from functools import partial
from pathlib import Path

from scipy.stats import spearmanr

from benchmarks import levels
from benchmarks.data import data_parser, explainer_ratings, human_times
from benchmarks.plot import save_plot
from benchmarks.report import report, report_all
from benchmarks.soundness import Audit, audit, audit_generated, check_steps
from games.engine.grader import grade
from games.engine.levels import DEFAULT_RULES, LEVELS
from games.engine.parallel import parallel_map

GAMES_PER_LEVEL = 2000


def check_correlation(
    name: str, known: list[tuple[str, float]], target: float, plot: Path | None = None
) -> bool:
    puzzles, truth = zip(*known, strict=True)
    scores = [each.score for each in parallel_map(grade, puzzles)]
    if plot:
        save_plot(scores, truth, plot)
    found = float(spearmanr(scores, truth).statistic)
    measure = f"Spearman with {name}, {len(known):,} puzzles"
    return report(measure, f"{found:.3f}", f"at least {target}", found >= target)


def check_rated(rated: list[tuple[str, float]]) -> list[bool]:
    audits = list(parallel_map(audit, (puzzle for puzzle, _ in rated)))
    solved = [each.solved for each, (_, rating) in zip(audits, rated, strict=True) if rating <= 7]
    figure, enough = f"{sum(solved):,} of {len(solved):,}", sum(solved) >= 0.98 * len(solved)
    return [
        report("Rated 7.0 or less and solved by the techniques", figure, "at least 98%", enough),
        check_steps("rated puzzles", audits),
    ]


def check_generated() -> list[bool]:
    scores: dict[str, list[int]] = {}
    audits: list[Audit] = []
    for level in LEVELS:
        seeds = map(str, range(GAMES_PER_LEVEL))
        results = list(parallel_map(partial(audit_generated, level), seeds))
        scores[level] = [score for score, _ in results]
        audits += [each for _, each in results]
    return [
        check_steps(f"{len(audits):,} generated games", audits),
        report_all("Generated games solved without guessing", [each.solved for each in audits]),
        levels.check_overlap(scores),
    ]


def main() -> int:
    parser = data_parser(__doc__)
    parser.add_argument("--python", help="another version of Python, to compare its games")
    parser.add_argument("--plot", type=Path, help="where to save the plot of score against time")
    arguments = parser.parse_args()
    if arguments.python and not shutil.which(arguments.python):
        parser.error(f"there is no program {arguments.python}")
    rated = explainer_ratings(arguments.folder)
    passed = [
        check_correlation("human times", human_times(arguments.folder), 0.675, arguments.plot),
        check_correlation("Sukaku Explainer", rated, 0.85),
        *check_rated(rated),
        *map(levels.check_share_kept, DEFAULT_RULES),
        *check_generated(),
    ]
    if arguments.python:
        passed.append(levels.check_repeatable(arguments.python))
    else:
        print("Not checked: the same games on another Python. Name one with --python.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
