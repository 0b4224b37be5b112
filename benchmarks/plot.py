"""Draws the score against human time."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter


def save_plot(scores: Sequence[int], seconds: Sequence[float], path: Path) -> None:
    figure = Figure(figsize=(7, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.scatter(scores, [each / 60 for each in seconds], s=12, alpha=0.45, linewidths=0)
    axes.set(xscale="log", xlabel="Score", yscale="log", ylabel="Mean time to solve, in minutes")
    axes.set_title(f"{len(scores)} puzzles of the Cloud Sudoku data set", loc="left")
    axes.set_xticks([100, 200, 500, 1000, 2000, 5000])
    axes.set_yticks([2, 5, 10, 20, 50, 100])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
        axis.set_minor_formatter(NullFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.savefig(path, dpi=120)
