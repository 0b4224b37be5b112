"""The days on which the demo's players played."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from solves.models import MILLISECOND

HOUR_MS = 3_600_000


@dataclass(frozen=True)
class Day:
    date: date
    start: datetime
    # Until the next midnight, or until now.
    length_ms: int

    @property
    def longest_ms(self) -> int:
        """No attempt takes longer, so that each is over within its day."""
        return min(2 * HOUR_MS, self.length_ms * 3 // 4)


def recent_days(count: int) -> list[Day]:
    """Up to today, or to yesterday while today is too young to hold a slow solve."""
    now = timezone.now()
    today = timezone.localdate(now)
    days = [_day(today - timedelta(days=ago), now) for ago in range(count, -1, -1)]
    return days[1:] if days[-1].length_ms >= HOUR_MS else days[:-1]


def _day(day: date, now: datetime) -> Day:
    start, end = _midnight(day), min(now, _midnight(day + timedelta(days=1)))
    return Day(day, start, (end - start) // MILLISECOND)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone()).astimezone(UTC)
