"""Runs of days on which a player solved a daily."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from solves.models import Attempt

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int


def streak_days(player: Player) -> set[date]:
    """Days whose daily was started on the day and solved by the end of the next, ranked or not."""
    solves = Attempt.objects.solved().filter(player=player, daily_date=F("day"))
    return {
        day
        for day, finished_at in solves.values_list("day", "finished_at")
        if timezone.localdate(finished_at) <= day + ONE_DAY
    }


def streak_of(days: set[date]) -> Streak:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    today = timezone.localdate()
    # Yesterday's run lives on until today is over.
    current = runs.get(today) or runs.get(today - ONE_DAY, 0)
    return Streak(current, max(runs.values(), default=0))
