"""A player's figures by level and by day. Second goes are in none of them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median

from django.db.models import Count

from accounts.models import Player
from games.models import LevelName
from solves.models import TRUSTED, Attempt, AttemptQuerySet

RECENT_SOLVES = 100
TREND_WINDOW = 7
ACTIVITY_WEEKS = 20


@dataclass(frozen=True)
class LevelFigures:
    """Paused and helped solves count here too, but only a ranked one can be the best."""

    level: LevelName
    times: list[int]  # oldest first
    best_ms: int | None

    @property
    def solves(self) -> int:
        return len(self.times)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times)) if self.times else None

    @property
    def recent_ms(self) -> list[int]:
        return self.times[-RECENT_SOLVES:]

    @property
    def trend_ms(self) -> list[int]:
        """For each recent solve, the median of those around it, which one bad day cannot move."""
        reach = TREND_WINDOW // 2
        return [
            round(median(self.times[max(0, at - reach) : at + reach + 1]))
            for at in range(self.solves)[-RECENT_SOLVES:]
        ]


@dataclass(frozen=True)
class Activity:
    """Solves by the day of their start, from a Monday on. Days without one are left out."""

    first: date
    last: date
    solves: dict[date, int]


def figures_by_level(player: Player) -> dict[str, LevelFigures]:
    return _figures(_trusted_solves(player))


def figures_before(solve: Attempt) -> LevelFigures:
    """The player's figures at this solve's level, as they stood just before it."""
    at_level = _trusted_solves(solve.player).filter(level=solve.level_id)
    return _figures(at_level.filter(finished_at__lt=solve.finished_at))[solve.level_id]


def activity_of(player: Player, today: date) -> Activity:
    first = today - timedelta(days=today.weekday(), weeks=ACTIVITY_WEEKS - 1)
    solves = _trusted_solves(player).filter(day__range=(first, today))
    return Activity(first, today, dict(solves.values_list("day").annotate(Count("pk"))))


def _trusted_solves(player: Player) -> AttemptQuerySet:
    return Attempt.objects.solved().first_goes().filter(player=player, review__in=TRUSTED)


def _figures(solves: AttemptQuerySet) -> dict[str, LevelFigures]:
    times: defaultdict[str, list[int]] = defaultdict(list)
    best: dict[str, int] = {}
    rows = solves.order_by("finished_at", "pk").values_list("level", "clock_ms", "unranked_reason")
    for level, elapsed_ms, unranked_reason in rows:
        times[level].append(elapsed_ms)
        if not unranked_reason:
            best[level] = min(elapsed_ms, best.get(level, elapsed_ms))
    return {level: LevelFigures(level, times[level], best.get(level)) for level in LevelName}
