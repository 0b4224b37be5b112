"""What the result page adds: a daily's streak, table and sequel, and a text to share."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.links import Link, public_link
from games.dailies import time_to_next
from games.models import LevelName
from leaderboards.keys import daily_key
from leaderboards.standings import Standings, standings
from solves.challenges import kind_in_words
from solves.dailies import END_COLUMNS, ONE_DAY, end_of, is_in_time, streak_on
from solves.models import MILLISECOND, OPEN, Attempt, Status
from solves.replay import pace_row
from solves.templatetags.attempts import clock


class _Go(NamedTuple):
    """One of the player's attempts at a daily."""

    pk: int
    daily_date: date
    level: str
    day: date
    status: str
    second_go: bool
    streak_kept: bool
    finished_at: datetime | None

    @property
    def can_count(self) -> bool:
        """For the streak, by the rules of `solves.dailies.streak_record`."""
        is_fair = self.streak_kept or not self.second_go
        return is_fair and self.day == self.daily_date and self.status != Status.GIVEN_UP


@dataclass(frozen=True)
class StreakChange:
    """The streak just before and just after a solve, and as it stands now."""

    before: int
    after: int
    now: int

    @property
    def grew(self) -> bool:
        return self.after > self.before


@dataclass(frozen=True)
class NextDaily:
    level: LevelName
    open_attempt_id: int | None


@dataclass(frozen=True)
class DailyResult:
    date: date
    level: LevelName
    is_today: bool
    streak: StreakChange | None  # None if this attempt does not count for the streak.
    table: Standings
    next: NextDaily | None  # None once all of today's are over.
    next_in_ms: int


def daily_result(attempt: Attempt) -> DailyResult | None:
    if attempt.daily_date is None:
        return None
    now = timezone.now()
    today = timezone.localdate(now)
    rows = Attempt.objects.filter(~Q(daily_date=None), player=attempt.player_id).values_list(
        "pk", "daily_date", "game__daily__level", *_Go._fields[3:-1], *END_COLUMNS
    )
    split = -len(END_COLUMNS)
    goes = [_Go._make([*row[:split], end_of(*row[split:])]) for row in rows]
    this = next((go for go in goes if go.pk == attempt.pk), None)
    if this is None:
        return None
    level = LevelName(this.level or attempt.level_id)
    return DailyResult(
        date=attempt.daily_date,
        level=level,
        is_today=attempt.daily_date == today,
        streak=_streak_change(this, goes, now),
        table=standings(daily_key(attempt.game_id), attempt.player),
        next=_next_daily(level, [go for go in goes if go.daily_date == today]),
        next_in_ms=time_to_next(now) // MILLISECOND,
    )


def _streak_change(this: _Go, goes: list[_Go], now: datetime) -> StreakChange | None:
    end = this.finished_at
    if not (end and this.can_count and is_in_time(this.day, end)):
        return None
    counting = [go for go in goes if go.can_count and is_in_time(go.day, go.finished_at or end)]
    solves = [(go.finished_at, go.pk, go.day) for go in counting if go.finished_at]
    earlier = {day for finished_at, pk, day in solves if (finished_at, pk) < (end, this.pk)}
    started = {go.day for go in counting}
    return StreakChange(
        before=_streak_at(end, earlier, started),
        after=_streak_at(end, earlier | {this.day}, started),
        now=_streak_at(now, {day for _end, _pk, day in solves}, started),
    )


def _streak_at(moment: datetime, solved: set[date], started: set[date]) -> int:
    today = timezone.localdate(moment)
    yesterday = today - ONE_DAY
    return streak_on(today, solved, yesterday if yesterday in started - solved else None).current


def _next_daily(level: LevelName, today: list[_Go]) -> NextDaily | None:
    """The nearest level from this one upwards, else downwards, that is not over today."""
    over = {go.level for go in today if go.status not in OPEN}
    levels = list(LevelName)
    at = levels.index(level)
    for one in [*levels[at:], *reversed(levels[:at])]:
        if one not in over:
            return NextDaily(one, next((go.pk for go in today if go.level == one), None))
    return None


@dataclass(frozen=True)
class ShareText:
    text: str
    link: Link
    has_pace: bool

    @property
    def whole(self) -> str:
        return f"{self.text}\n{self.link.url}"


def daily_text(request: HttpRequest, solve: Attempt, daily: DailyResult) -> ShareText:
    """Its words and its link name the date, so that both stay true after midnight."""
    pace = pace_row(solve)
    lines = [
        _("Daily Sudoku, %(date)s") % {"date": date_format(daily.date)},
        _time_line(solve, str(daily.level.label)),
        pace,
    ]
    if daily.streak:
        days = daily.streak.after
        streak = ngettext("%(days)d day in a row", "%(days)d days in a row", days)
        lines.append("🔥 " + streak % {"days": days})
    link = public_link(request, f"{reverse('daily')}?date={daily.date}")
    return ShareText("\n".join(filter(None, lines)), link, bool(pace))


def offline_text(request: HttpRequest, solve: Attempt) -> ShareText:
    kind = _("%(level)s Sudoku") % {"level": kind_in_words(solve.game)}
    pace, link = pace_row(solve), public_link(request, reverse("home"))
    return ShareText(f"{_time_line(solve, kind)}\n{pace}".strip(), link, bool(pace))


def _time_line(solve: Attempt, kind: str) -> str:
    line = f"{kind} · {clock(solve.clock_ms)}"
    return line if solve.ranked else f"{line} · {_('Unranked')}"
