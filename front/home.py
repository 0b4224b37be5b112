"""What the front page says: today's daily for this player, the levels' buttons, and who leads."""

from collections import Counter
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
from games.models import Daily, LevelName, Variant
from games.variants import levels_of
from leaderboards.keys import daily_key
from leaderboards.models import ORDER, BestTime
from ratings.store import expected_by_level
from solves.dailies import OpenDaily, streak_record
from solves.models import Attempt, Source, Status
from solves.play.contest import close_overdue
from solves.visibility import PLAYER_COLUMNS, appearance, home_page_name

# A habit is read from this many of the latest solves, so that it follows a player who moves up.
RECENT_SOLVES = 20
LEVELS = list(LevelName)


@dataclass(frozen=True)
class Today:
    """The defaults are a newcomer's."""

    day: date
    usual_level: LevelName = LevelName.EASY
    has_solved: bool = False
    streak: int = 0
    # The daily to offer. None while one is open, and once they have had their fill.
    offer: LevelName | None = LevelName.EASY
    solved: Attempt | None = None
    yesterdays: OpenDaily | None = None


def today_of(player: Player | None, day: date) -> Today:
    if player is None:
        return Today(day)
    own = Attempt.objects.filter(player=player)
    recent = list(
        own.solved().order_by("-pk").values_list("level", "variant", "source")[:RECENT_SOLVES]
    )
    usual = _usual_level(recent)
    dailies = list(own.filter(daily_date=day).order_by("pk"))
    solved = [one for one in dailies if one.status == Status.SOLVED and not one.second_go]
    record = streak_record(player)
    return Today(
        day,
        usual_level=usual,
        has_solved=bool(recent),
        streak=record.streak.current,
        offer=_daily_to_offer(usual, dailies, any_solved=bool(solved)),
        solved=solved[-1] if solved else None,
        yesterdays=record.open_daily,
    )


def _usual_level(recent: list[tuple[str, str, str]]) -> LevelName:
    """Dailies say most about the next daily, and variants nothing. A tie goes to the latest."""
    dailies = [level for level, _variant, source in recent if source == Source.DAILY]
    classics = [level for level, variant, _source in recent if variant == Variant.CLASSIC]
    counts = Counter(dailies or classics or [LevelName.EASY])
    return LevelName(counts.most_common(1)[0][0])


def _daily_to_offer(
    usual: LevelName, dailies: list[Attempt], *, any_solved: bool
) -> LevelName | None:
    if any(one.is_open for one in dailies):
        return None
    tried = {one.level_id for one in dailies}
    if usual in tried and any_solved:
        return None
    # After giving up, the nearest level can still keep the streak. The easier one comes first.
    untried = [level for level in LEVELS if level not in tried]
    return min(untried, key=lambda one: abs(LEVELS.index(one) - LEVELS.index(usual)), default=None)


def open_attempts(player: Player | None) -> list[Attempt]:
    """Of every variant, the latest first."""
    if player is None:
        return []
    attempts = (
        Attempt.objects.resumable()
        .filter(player=player)
        .select_related("game")
        .order_by("-active_at")
    )
    close_overdue(attempts)
    return [attempt for attempt in attempts if attempt.is_open]


def level_buttons(
    player: Player | None, attempts: list[Attempt], variant: str
) -> list[dict[str, Any]]:
    """`expected_ms` is None where it would only be a guess."""
    resumable = {
        attempt.level_id
        for attempt in attempts
        if attempt.source == Source.DEALT
        and attempt.variant == variant
        and not attempt.awaits_choice_of_time
    }
    expected = expected_by_level(player, variant)
    return [
        {
            "name": level.value,
            "label": level.label,
            "expected_ms": expected[level],
            "resumes": level in resumable,
        }
        for level in levels_of(variant)
    ]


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
