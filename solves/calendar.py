"""A player's view of the dailies: one day's games, and that month's calendar."""

import datetime as dt
from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass

from django.utils import timezone

from accounts.models import Player
from games.dailies import first_day, require_playable, time_to_next
from games.models import LevelName
from solves.models import MILLISECOND, Attempt, Status
from solves.streaks import Streak, streak_days, streak_of


@dataclass(frozen=True)
class DailyLevel:
    level: LevelName
    attempt: Attempt | None


@dataclass(frozen=True)
class Day:
    date: dt.date
    playable: bool
    solved: int
    in_streak: bool


@dataclass(frozen=True)
class Dailies:
    date: dt.date
    today: dt.date
    first_date: dt.date
    next_in_ms: int
    streak: Streak
    levels: list[DailyLevel]
    days: list[Day]

    @property
    def weeks(self) -> list[list[Day | None]]:
        weeks = Calendar().monthdayscalendar(self.date.year, self.date.month)
        return [[self.days[number - 1] if number else None for number in week] for week in weeks]

    @property
    def previous_month(self) -> dt.date | None:
        last = self.days[0].date - dt.timedelta(days=1)
        return last if last >= self.first_date else None

    @property
    def next_month(self) -> dt.date | None:
        first = self.days[-1].date + dt.timedelta(days=1)
        return first if first <= self.today else None


def dailies_of(player: Player | None, day: dt.date) -> Dailies:
    require_playable(day)
    now, first = timezone.now(), first_day()
    today = timezone.localdate(now)
    dates = [
        one for one in Calendar().itermonthdates(day.year, day.month) if one.month == day.month
    ]
    played = _attempts(player, dates[0], dates[-1]) if player else {}
    counted = streak_days(player) if player else set()
    days = [
        Day(
            one,
            playable=first <= one <= today,
            solved=sum(shown.status == Status.SOLVED for shown in played.get(one, {}).values()),
            in_streak=one in counted,
        )
        for one in dates
    ]
    levels = [DailyLevel(level, played.get(day, {}).get(level)) for level in LevelName]
    next_in_ms = time_to_next(now) // MILLISECOND
    return Dailies(day, today, first, next_in_ms, streak_of(counted), levels, days)


def _attempts(player: Player, first: dt.date, last: dt.date) -> dict[dt.date, dict[str, Attempt]]:
    """By date and level: the first solve, else the latest attempt."""
    found: dict[dt.date, dict[str, Attempt]] = defaultdict(dict)
    attempts = Attempt.objects.filter(player=player, daily_date__range=(first, last))
    for attempt in attempts.select_related("game__daily").order_by("pk"):
        daily = attempt.game.daily
        shown = found[daily.date].get(daily.level_id)
        if shown is None or shown.status != Status.SOLVED:
            found[daily.date][daily.level_id] = attempt
    return found
