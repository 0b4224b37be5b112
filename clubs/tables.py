"""A club's tables: today's dailies, and a week of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

from django.db.models import F
from django.utils import timezone

from clubs.models import Membership
from clubs.progress import Progress, attempts_by_player, progress_of
from games.models import Daily, LevelName
from solves.models import Attempt, Status
from solves.streaks import ONE_DAY, is_in_time

# A time is divided by its level's number, so that levels can be compared.
DIVISORS = {level: number for number, level in enumerate(LevelName, 1)}
WEEK = timedelta(days=7)


@dataclass
class MemberRow:
    """`times` holds one adjusted time for each of the `solved` that is ranked."""

    member: Membership
    solved: int
    times: list[int]
    rank: int | None

    @property
    def timed(self) -> int:
        return len(self.times)

    @property
    def time_ms(self) -> int | None:
        return sum(self.times) if self.times else None

    @property
    def order(self) -> tuple[int, int, int]:
        # `timed` comes before the sum, which a missing time would otherwise shorten.
        return -self.solved, -self.timed, sum(self.times)


@dataclass(frozen=True)
class DailyCell:
    level: LevelName
    progress: Progress


@dataclass
class TodayRow(MemberRow):
    dailies: list[DailyCell]


@dataclass(frozen=True)
class DayCell:
    date: date
    solved: bool
    time_ms: int | None


@dataclass
class WeekRow(MemberRow):
    days: list[DayCell]


@dataclass(frozen=True)
class Today:
    date: date
    rows: list[TodayRow]


@dataclass(frozen=True)
class Week:
    first: date
    last: date
    rows: list[WeekRow]


R = TypeVar("R", bound=MemberRow)


def today_table(members: Sequence[Membership]) -> Today:
    today = timezone.localdate()
    attempts = attempts_by_player(members, daily_date=today)
    games = dict(Daily.objects.filter(date=today).values_list("level", "game"))
    rows = [_today_row(member, attempts[member.player_id], games) for member in members]
    return Today(today, _ranked(rows))


def week_table(members: Sequence[Membership], day: date) -> Week:
    """The week, from Monday, that holds this day."""
    dates = [day + ONE_DAY * (weekday - day.weekday()) for weekday in range(WEEK.days)]
    solves = attempts_by_player(
        members, status=Status.SOLVED, second_go=False, day__in=dates, daily_date=F("day")
    )
    rows = [_week_row(member, solves[member.player_id], dates) for member in members]
    return Week(dates[0], dates[-1], _ranked(rows))


def _today_row(member: Membership, attempts: list[Attempt], games: dict[str, int]) -> TodayRow:
    dailies = [
        DailyCell(level, progress_of([one for one in attempts if one.game_id == games.get(level)]))
        for level in LevelName
    ]
    solves = [daily.progress.solve for daily in dailies if daily.progress.solve]
    return TodayRow(member, len(solves), _adjusted_times(solves), None, dailies)


def _week_row(member: Membership, solves: list[Attempt], dates: list[date]) -> WeekRow:
    days = [_day_cell(day, solves) for day in dates]
    times = [day.time_ms for day in days if day.time_ms is not None]
    return WeekRow(member, sum(day.solved for day in days), times, None, days)


def _day_cell(day: date, solves: list[Attempt]) -> DayCell:
    """A day counts as for a streak. Only its best time is taken, so more solves never hurt."""
    in_time = [one for one in solves if one.day == day and is_in_time(day, one.finished_at)]
    return DayCell(day, bool(in_time), min(_adjusted_times(in_time), default=None))


def _adjusted_times(solves: list[Attempt]) -> list[int]:
    return [one.clock_ms // DIVISORS[LevelName(one.level_id)] for one in solves if one.counts]


def _ranked(rows: list[R]) -> list[R]:
    """Equal rows share a rank, and a member who has solved nothing has none."""
    rows = sorted(rows, key=lambda row: row.order)
    ranks: dict[tuple[int, int, int], int] = {}
    for place, row in enumerate(rows, 1):
        if row.solved:
            row.rank = ranks.setdefault(row.order, place)
    return rows
