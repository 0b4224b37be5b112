"""A level's recent times as dots, oldest first, with their trend as a line."""

from dataclasses import dataclass
from math import ceil

from solves.statistics import LevelFigures

PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 272, 10, 130
LABEL_GAP, CHARACTER_WIDTH = 12, 7
MAX_STEPS = 4
ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800)


@dataclass(frozen=True)
class TimesChart:
    left: int
    ticks: list[tuple[int, int]]  # y, and the time there
    dots: str
    trend: str
    count: int
    first_number: int
    trend_from_ms: int
    trend_to_ms: int
    # Times above the top are drawn on it, so that a game left open overnight flattens nothing.
    clipped: str


def times_chart(figures: LevelFigures) -> TimesChart | None:
    """None until there are two times to join."""
    if figures.solves < 2:
        return None
    times, trend = figures.recent_ms, figures.trend_ms
    usual_ms = 2 * max(trend)
    step_ms, steps = _scale(max(ms for ms in times + trend if ms <= usual_ms))
    top_ms = step_ms * steps
    left = LABEL_GAP + CHARACTER_WIDTH * (8 if top_ms >= 3_600_000 else 5)

    def y(elapsed_ms: int) -> int:
        return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * min(elapsed_ms, top_ms) // top_ms

    def point(at: int, elapsed_ms: int) -> str:
        return f"{left + (PLOT_RIGHT - left) * at / (len(times) - 1):.1f} {y(elapsed_ms)}"

    return TimesChart(
        left=left,
        ticks=[(y(tick), tick) for tick in range(0, top_ms + 1, step_ms)],
        dots="".join(f"M{point(at, ms)}h0" for at, ms in enumerate(times) if ms <= top_ms),
        clipped="".join(
            f"M{point(at, ms)}m-3 2l3-5 3 5z" for at, ms in enumerate(times) if ms > top_ms
        ),
        trend="M" + "L".join(point(at, ms) for at, ms in enumerate(trend)),
        count=len(times),
        first_number=figures.solves - len(times) + 1,
        trend_from_ms=trend[0],
        trend_to_ms=trend[-1],
    )


def _scale(highest_ms: int) -> tuple[int, int]:
    """A round step, and how many of them reach the highest time."""
    least = highest_ms / MAX_STEPS / 1000
    seconds = next((step for step in ROUND_SECONDS if step >= least), ceil(least / 3600) * 3600)
    return seconds * 1000, max(1, ceil(highest_ms / seconds / 1000))
