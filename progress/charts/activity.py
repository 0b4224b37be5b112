"""A calendar with a column for each week, whose days are darker the more solves they had."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date, timedelta

from solves.statistics import Activity

# The left margin holds a weekday of three Chinese characters.
CALENDAR_LEFT, CALENDAR_TOP, PITCH, SIDE = 38, 18, 12, 8
SHADES_FROM = (1, 2, 4)


@dataclass(frozen=True)
class ActivityChart:
    shades: list[str]  # a path for each, from no solves up
    months: list[tuple[int, date]]  # x, and a day of that month
    weekdays: list[tuple[int, date]]  # y, and such a weekday
    solves: int
    days: int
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
        days=len(activity.solves),
        first=activity.first,
    )
