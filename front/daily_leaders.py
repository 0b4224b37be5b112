"""Who leads each of a day's dailies, and how many are on its leaderboard."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import (
    CharField,
    Func,
    IntegerField,
    OuterRef,
    QuerySet,
    Subquery,
    Value,
)
from django.db.models.functions import Cast, Concat

from accounts.models import Player
from games.models import Daily, LevelName
from leaderboards.keys import daily_key
from leaderboards.models import ORDER, BestTime
from solves.visibility import PLAYER_COLUMNS, appearance, home_page_name


@dataclass(frozen=True)
class Leader:
    level: LevelName
    name: str | None
    elapsed_ms: int
    solvers: int


@dataclass(frozen=True)
class DailyLeaders:
    day: date
    leaders: list[Leader]


def _best_and_count(day: date) -> QuerySet[Daily, Any]:
    """Each subquery seeks in the leaderboards' index, which holds only listed players."""
    prefix = daily_key(0).removesuffix("0")
    key = Concat(Value(prefix), Cast(OuterRef("game_id"), CharField()))
    times = BestTime.objects.filter(leaderboard=key, listed=True)
    count = times.values_list(Func(template="COUNT(*)", output_field=IntegerField()))
    best = times.order_by(*ORDER).values_list("pk")[:1]
    dailies = Daily.objects.filter(date=day)
    return dailies.values_list("level", Subquery(best), Subquery(count))


def daily_leaders(today: date, viewer: Player | None) -> DailyLeaders | None:
    """Today's, or yesterday's until today has a time. None if neither has one."""
    for day in (today, today - timedelta(days=1)):
        if leaders := _leaders_on(day, viewer):
            return DailyLeaders(day, leaders)
    return None


def _leaders_on(day: date, viewer: Player | None) -> list[Leader]:
    rows = [row for row in _best_and_count(day) if row[1]]
    if not rows:
        return []
    boards = {best: (level, count) for level, best, count in rows}
    holders = BestTime.objects.filter(pk__in=boards)
    leaders = []
    for best, elapsed_ms, *columns in holders.values_list("pk", "elapsed_ms", *PLAYER_COLUMNS):
        level, count = boards[best]
        name = home_page_name(appearance(viewer, *columns), viewer)
        leaders.append(Leader(LevelName(level), name, elapsed_ms, count))
    return sorted(leaders, key=lambda leader: LevelName.values.index(leader.level))
