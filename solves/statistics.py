"""A player's figures by level and by day. Second goes are in none of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Any

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.models import LevelName, Variant
from games.variants import ALL, kind_label, levels_of
from solves.models import IN_OWN_FIGURES, TRUSTED, Attempt, AttemptQuerySet, Source
from solves.visibility import solves_in_figures

RECENT_SOLVES = 100
TREND_WINDOW = 7
ACTIVITY_WEEKS = 20
# An offline time is only a device's word, and a clock that was reset gives one that nobody took.
ABSURD = Q(source=Source.OFFLINE) & (
    Q(clock_ms__lt=1000)
    | (Q(clock_ms__lt=10_000) & ~Q(variant__in=("4x4", "6x6")))
    | Q(clock_ms__gt=12 * 3_600_000)
)


@dataclass(frozen=True)
class LevelFigures:
    """Most unranked solves count here too, but only a ranked one can be the best."""

    level: LevelName
    times: list[int]  # oldest first
    best_ms: int | None
    variant: Variant

    @property
    def label(self) -> str:
        return kind_label(self.variant, self.level)

    @property
    def key(self) -> str:
        """Its name in a link."""
        return (
            str(self.level) if self.variant == Variant.CLASSIC else f"{self.variant}-{self.level}"
        )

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


def figures_of(player: Player, variant: str, viewer: Player | None) -> list[LevelFigures]:
    """For each level of one variant, or with `ALL` of every variant."""
    rows: defaultdict[tuple[str, str], list[Any]] = defaultdict(list)
    for row in _oldest_first(solves_in_figures(player, viewer).of_variant(variant)):
        rows[row[:2]].append(row)
    variants = Variant.values if variant == ALL else [variant]
    return [_figures(one, level, rows[one, level]) for one in variants for level in levels_of(one)]


def figures_before(solve: Attempt) -> LevelFigures:
    """The player's figures at this solve's level, as they stood just before it."""
    return figures_now_and_before(solve)[1]


def figures_now_and_before(attempt: Attempt) -> tuple[LevelFigures, LevelFigures]:
    """The player's figures at this attempt's level: today's, and those from before it ended."""
    variant, level, ended = attempt.variant, attempt.level_id, attempt.finished_at
    solves = Attempt.objects.solved().first_goes().filter(IN_OWN_FIGURES, player=attempt.player_id)
    rows = _oldest_first(solves.filter(variant=variant, level=level))
    earlier = [row for row in rows if ended is None or row[-1] < ended]
    return _figures(variant, level, rows), _figures(variant, level, earlier)


def activity_of(player: Player, today: date, variant: str, viewer: Player | None) -> Activity:
    first = today - timedelta(days=today.weekday(), weeks=ACTIVITY_WEEKS - 1)
    solves = solves_in_figures(player, viewer).of_variant(variant).filter(day__range=(first, today))
    return Activity(first, today, dict(solves.values_list("day").annotate(Count("pk"))))


def _oldest_first(solves: AttemptQuerySet) -> QuerySet[Attempt, Any]:
    columns = ("variant", "level", "clock_ms", "unranked_reason", "review", "finished_at")
    return solves.exclude(ABSURD).order_by("finished_at", "pk").values_list(*columns)


def _figures(variant: str, level: str, rows: Iterable[Any]) -> LevelFigures:
    times, ranked = [], []
    for _variant, _level, elapsed_ms, unranked_reason, review, _finished_at in rows:
        times.append(elapsed_ms)
        if not unranked_reason and review in TRUSTED:
            ranked.append(elapsed_ms)
    return LevelFigures(LevelName(level), times, min(ranked, default=None), Variant(variant))
