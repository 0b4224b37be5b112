"""The shapes of the charts: a calendar of activity, a level's times, and a review's timeline."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from progress.reviews import GameReview
from solves.statistics import Activity, LevelFigures

# The left margin holds a weekday of three Chinese characters.
CALENDAR_LEFT, CALENDAR_TOP, PITCH, SIDE = 38, 18, 12, 8
SHADES_FROM = (1, 2, 4)

PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 272, 10, 130
LABEL_GAP, CHARACTER_WIDTH = 12, 7
MAX_STEPS = 4
ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800)

WIDTH, HEIGHT = 1000, 100


@dataclass(frozen=True)
class ActivityChart:
    shades: list[str]  # a path for each, from no solves up
    months: list[tuple[int, date]]  # x, and a day of that month
    weekdays: list[tuple[int, date]]  # y, and such a weekday
    solves: int
    first: date


def activity_chart(activity: Activity) -> ActivityChart:
    shades = [""] * (len(SHADES_FROM) + 1)
    months = []
    for offset in range((activity.last - activity.first).days + 1):
        day = activity.first + timedelta(days=offset)
        x, y = CALENDAR_LEFT + offset // 7 * PITCH, CALENDAR_TOP + offset % 7 * PITCH
        shade = bisect_right(SHADES_FROM, activity.solves.get(day, 0))
        shades[shade] += f"M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z"
        if day.day == 1:
            months.append((x + SIDE // 2, day))
    return ActivityChart(
        shades=shades,
        months=months,
        weekdays=[
            (CALENDAR_TOP + row * PITCH + SIDE, activity.first + timedelta(days=row))
            for row in (0, 2, 4, 6)
        ],
        solves=sum(activity.solves.values()),
        first=activity.first,
    )


@dataclass(frozen=True)
class TimesChart:
    left: int
    ticks: list[tuple[int, int]]  # y, and the time there
    dots: str
    trend: str
    first_number: int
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
        first_number=figures.solves - len(times) + 1,
        trend_to_ms=trend[-1],
    )


def _scale(highest_ms: int) -> tuple[int, int]:
    """A round step, and how many of them reach the highest time."""
    least = highest_ms / MAX_STEPS / 1000
    seconds = next((step for step in ROUND_SECONDS if step >= least), ceil(least / 3600) * 3600)
    return seconds * 1000, max(1, ceil(highest_ms / seconds / 1000))


@dataclass(frozen=True)
class ReviewChart:
    """SVG paths, in a box of WIDTH by HEIGHT."""

    curve: str
    stalls: str
    # A dot on the curve where each was made, and a line along the foot for as long as it stood.
    mistakes: str
    standing: str


def review_chart(review: GameReview, end_ms: int, blanks: int) -> ReviewChart:
    def x(ms: int) -> int:
        return WIDTH * ms // max(end_ms, 1)

    def y(right: int) -> int:
        return HEIGHT - HEIGHT * right // max(blanks, 1)

    def right_after(move: int) -> int:
        return next(moment.right for moment in reversed(review.timeline) if moment.move <= move)

    steps = "".join(f"H{x(moment.at_ms)}V{y(moment.right)}" for moment in review.timeline)
    return ReviewChart(
        curve=f"M0 {HEIGHT}{steps}H{WIDTH}V{HEIGHT}Z",
        stalls="".join(
            f"M{x(stall.start_ms)} 0H{x(stall.start_ms + stall.ms)}V{HEIGHT}H{x(stall.start_ms)}Z"
            for stall in review.stalls
        ),
        mistakes="".join(
            f"M{x(mistake.at_ms)} {y(right_after(mistake.move))}h0" for mistake in review.mistakes
        ),
        standing="".join(
            f"M{x(mistake.at_ms)} {HEIGHT}H{x(mistake.at_ms + mistake.stood_ms)}"
            for mistake in review.mistakes
        ),
    )
