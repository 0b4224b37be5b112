"""A player's dailies: one day's games, that month's calendar, and their streak."""

import datetime as dt
from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from games.dailies import first_day, require_playable, time_to_next
from games.models import Daily, LevelName
from solves.models import MILLISECOND, Attempt, Status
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


@dataclass(frozen=True)
class DailyLevel:
    """`attempt` is the one that stands for the day, and `second_go` the latest after it."""

    level: LevelName
    attempt: Attempt | None
    second_go: Attempt | None = None

    @property
    def solved(self) -> bool:
        attempt = self.attempt
        return attempt is not None and attempt.status == Status.SOLVED and not attempt.second_go

    @property
    def destination(self) -> Attempt | None:
        """An open second go comes before a result, so that it can be resumed."""
        return self.second_go if self.second_go and self.second_go.is_open else self.attempt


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
    open_daily: OpenDaily | None = None

    @property
    def attempts(self) -> list[Attempt]:
        """All those that are shown."""
        shown = [go for level in self.levels for go in (level.attempt, level.second_go) if go]
        return [*shown, self.open_daily.attempt] if self.open_daily else shown

    @property
    def has_unstarted(self) -> bool:
        return any(level.attempt is None for level in self.levels)

    @property
    def in_streak(self) -> bool:
        return self.days[self.date.day - 1].in_streak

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
    played = _played(player, dates[0], dates[-1]) if player else {}
    record = streak_record(player) if player else StreakRecord(set())
    days = [
        Day(
            one,
            playable=first <= one <= today,
            solved=sum(level.solved for level in played.get(one, {}).values()),
            in_streak=one in record.days,
        )
        for one in dates
    ]
    levels = [played.get(day, {}).get(level, DailyLevel(level, None)) for level in LevelName]
    next_in_ms = time_to_next(now) // MILLISECOND
    return Dailies(day, today, first, next_in_ms, record.streak, levels, days, record.open_daily)


def _played(player: Player, first: dt.date, last: dt.date) -> dict[dt.date, dict[str, DailyLevel]]:
    by_daily: dict[Daily, list[Attempt]] = defaultdict(list)
    attempts = Attempt.objects.filter(player=player, daily_date__range=(first, last))
    for attempt in attempts.select_related("game__daily").order_by("pk"):
        by_daily[attempt.game.daily].append(attempt)
    found: dict[dt.date, dict[str, DailyLevel]] = defaultdict(dict)
    for daily, goes in by_daily.items():
        found[daily.date][daily.level_id] = _daily_level(LevelName(daily.level_id), goes)
    return found


def _daily_level(level: LevelName, goes: list[Attempt]) -> DailyLevel:
    """The first solve stands, else the latest first go. A merge of players can leave several."""
    first_goes = [go for go in goes if not go.second_go]
    if not first_goes:
        return DailyLevel(level, goes[-1])
    standing = next((go for go in first_goes if go.status == Status.SOLVED), first_goes[-1])
    return DailyLevel(level, standing, next((go for go in reversed(goes) if go.second_go), None))
