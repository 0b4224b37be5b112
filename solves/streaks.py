"""Runs of days on which a player solved a daily."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from solves.models import Attempt, Status
from solves.play.clock import arrival

ONE_DAY = timedelta(days=1)
# What `end_of` takes.
END_COLUMNS = ("finished_at", "completed_ms", "clock_ms", "clock_at")


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int


@dataclass(frozen=True)
class OpenDaily:
    """A past day's daily that is still open, and whose solve would still make that day count."""

    attempt: Attempt
    saves_streak: bool  # False if the day before it does not count, so that there is none to save.


@dataclass(frozen=True)
class StreakRecord:
    days: set[date]
    open_daily: OpenDaily | None = None

    @property
    def streak(self) -> Streak:
        return streak_of(self.days, self.open_daily.attempt.day if self.open_daily else None)


def is_in_time(day: date, finished_at: datetime | None) -> bool:
    """A daily must be solved by the end of the day after its own. None stands for now."""
    return timezone.localdate(finished_at) <= day + ONE_DAY


def end_of(
    finished_at: datetime | None, completed_ms: int | None, clock_ms: int, clock_at: datetime
) -> datetime | None:
    """A late finish counts from its arrival, also while its player has yet to choose a time."""
    if finished_at or completed_ms is None:
        return finished_at
    return arrival(completed_ms, clock_ms, clock_at)


def streak_record(player: Player) -> StreakRecord:
    """A daily counts if it was started on its day and solved in time, ranked or not."""
    attempts = (
        Attempt.objects.filter(player=player, daily_date=F("day"))
        .filter(Q(second_go=False) | Q(streak_kept=True))
        .exclude(status=Status.GIVEN_UP)
    )
    columns = attempts.values_list("pk", "day", *END_COLUMNS)
    rows = [(pk, day, end_of(*end)) for pk, day, *end in columns]
    in_time = [(pk, day, end) for pk, day, end in rows if is_in_time(day, end)]
    days = {day for _pk, day, end in in_time if end}
    today = timezone.localdate()
    waiting = [pk for pk, day, _end in in_time if day < today and day not in days]
    attempt = attempts.filter(pk__in=waiting).order_by("-active_at").first() if waiting else None
    return StreakRecord(
        days, OpenDaily(attempt, attempt.day - ONE_DAY in days) if attempt else None
    )


def streak_of(days: set[date], open_day: date | None = None) -> Streak:
    """`open_day` is a past day that can still come to count."""
    return streak_on(timezone.localdate(), days, open_day)


def streak_on(today: date, days: set[date], open_day: date | None = None) -> Streak:
    """The streak as it stands on `today`."""
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    # A run lives on for as long as the day after it can still come to count.
    living_ends = [today, today - ONE_DAY]
    if open_day:
        living_ends.append(open_day - ONE_DAY)
    return Streak(max(runs.get(end, 0) for end in living_ends), max(runs.values(), default=0))
