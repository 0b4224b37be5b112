"""The list of games: its figures, its filters and its order."""

import statistics
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import (
    Case,
    Exists,
    F,
    FloatField,
    Func,
    IntegerField,
    OrderBy,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.functions import Greatest
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.sentences import filled_later
from curation.models import ImportedGame, ImportJob
from curation.scheduling import BY_PLAYER
from games.engine.techniques import ALL_TECHNIQUES
from games.learn.names import technique_name
from games.models import Game
from ratings.models import Verdict, Vote
from solves.models import Attempt, Seen

MINUTE_MS = 60_000
RECENT_IMPORTS = 5
TECHNIQUE_RANK = Case(
    *(When(hardest=name, then=rank) for rank, name in enumerate(ALL_TECHNIQUES)),
    default=len(ALL_TECHNIQUES),
)


class Median(Func):
    """Of all the rows. Not an `Aggregate`, for which Django would group them."""

    function = "exact_median"
    output_field = FloatField()

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"
        return self.as_sql(compiler, connection, template=template)


class _SqliteMedian(list[int]):
    step = list.append

    def finalize(self) -> float | None:
        return statistics.median(self) if self else None


@receiver(connection_created)
def teach_sqlite_the_median(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_aggregate(Median.function, 1, _SqliteMedian)


def figures() -> dict[str, Subquery]:
    """Subqueries, since joins would multiply solves by votes. No solves give a null median."""
    # By id, so that the index of a game's solves still holds all that is needed.
    banned = Attempt.objects.filter(player__in=Player.objects.filter(banned=True)).values("pk")
    solves = Attempt.objects.counted().filter(game=OuterRef("pk")).exclude(pk__in=banned)
    votes = Vote.objects.counted().filter(game=OuterRef("pk"))
    return {
        "solves": _count(solves),
        "median_ms": Subquery(solves.values(median=Median("clock_ms"))),
        "votes": _count(votes),
        **{verdict: _count(votes.filter(verdict=verdict)) for verdict in Verdict.values},
    }


def _count(rows: QuerySet[Any]) -> Subquery:
    count = Func(template="COUNT(*)", output_field=IntegerField())
    return Subquery(rows.order_by().values(count=count))


def add_figures(games: Iterable[Game]) -> None:
    by_id = {game.pk: game for game in games}
    for row in Game.objects.filter(pk__in=by_id).values("id", **figures()):
        vars(by_id[row["id"]]).update(row)


class GameList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Games with no median come last, either way round and on either database."""
        if "place_in_file" in queryset.query.annotations and ORDER_VAR not in self.params:
            return ["place_in_file"]
        medians = {
            name: OrderBy(F("median_ms"), descending=name[0] == "-", nulls_last=True)
            for name in ("median_ms", "-median_ms")
        }
        return [medians.get(str(key), key) for key in super().get_ordering(request, queryset)]

    def get_results(self, request: HttpRequest) -> None:
        """Only the page's games get all their figures: the rest would read every solve."""
        super().get_results(request)
        add_figures(self.result_list)


class ConditionFilter(admin.SimpleListFilter):
    """Each choice is a label and a condition, by its value in the address."""

    conditions: ClassVar[dict[str, tuple[object, Q]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, str(label)) for value, (label, _condition) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        value = self.value()
        if value is None:
            return queryset
        if value not in self.conditions:
            raise IncorrectLookupParameters
        return queryset.filter(self.conditions[value][1])


def _bands(
    name: str, edges: Sequence[int], *, minutes: bool = False
) -> dict[str, tuple[object, Q]]:
    scale = MINUTE_MS if minutes else 1
    between = _("%(low)s to under %(high)s min") if minutes else _("%(low)s to %(high)s")
    beyond = _("%(low)s min or more") if minutes else _("%(low)s or more")
    bands: dict[str, tuple[object, Q]] = {}
    for low, high in pairwise(edges):
        # One BETWEEN, since two comparisons would work the figure out twice.
        within = Q((f"{name}__range", (low * scale, high * scale - (0.5 if minutes else 1))))
        label = filled_later(between, low=f"{low:,}", high=f"{high if minutes else high - 1:,}")
        bands[f"{low}-{high}"] = (label, within)
    top = edges[-1]
    bands[f"{top}-"] = (filled_later(beyond, low=f"{top:,}"), Q((f"{name}__gte", top * scale)))
    return bands


class TechniqueFilter(admin.SimpleListFilter):
    title = _("hardest technique")
    parameter_name = "technique"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        stored = set(Game.objects.values_list("hardest", flat=True).distinct())
        names = [*ALL_TECHNIQUES, "trial"]
        return [(name, technique_name(name)) for name in names if name in {*stored, self.value()}]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() not in {None, *ALL_TECHNIQUES, "trial"}:
            raise IncorrectLookupParameters
        return queryset.filter(hardest=self.value()) if self.value() else queryset


class ScoreFilter(ConditionFilter):
    title = _("score")
    parameter_name = "score"
    conditions = _bands("score", (0, 150, 500, 800, 1400, 3000))


class SolvesFilter(ConditionFilter):
    title = _("solves")
    parameter_name = "solves"
    conditions: ClassVar = {
        "0": (pgettext_lazy("how many", "None"), Q(solves=0)),
        **_bands("solves", (1, 5, 20, 100)),
    }


class MedianFilter(ConditionFilter):
    title = _("median time")
    parameter_name = "median"
    conditions = _bands("median_ms", (0, 3, 5, 10, 20, 40), minutes=True)


def _leads(verdict: str) -> Q:
    return Q((f"{verdict}__gt", Greatest(*(each for each in Verdict.values if each != verdict))))


class VotesFilter(ConditionFilter):
    title = _("votes")
    parameter_name = "votes"
    conditions: ClassVar = {
        "too_easy": (_("Mostly too easy"), _leads("too_easy")),
        "about_right": (_("Mostly about right"), _leads("about_right")),
        "too_hard": (_("Mostly too hard"), _leads("too_hard")),
        "some": (pgettext_lazy("how many", "Any"), Q(votes__gt=0)),
        "none": (pgettext_lazy("how many", "None"), Q(votes=0)),
    }


class SeenFilter(ConditionFilter):
    title = _("seen")
    parameter_name = "seen"
    _seen = Q(played=True) | Q(Exists(Seen.objects.filter(game=OuterRef("pk"))))
    _by_player = Q(played=True) | Q(Exists(Seen.objects.filter(BY_PLAYER, game=OuterRef("pk"))))
    conditions: ClassVar = {
        "no": (_("By nobody"), ~_seen),
        "no_player": (_("By curators at most"), ~_by_player),
        "yes": (_("By someone"), _seen),
    }


class ImportFilter(admin.SimpleListFilter):
    """`7` gives the games that import 7 added, and `7-all` every game in its file."""

    title = _("import")
    parameter_name = "import"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        jobs = ImportJob.objects.filter(Exists(ImportedGame.objects.filter(job=OuterRef("pk"))))
        choices = {str(job.pk): job.name for job in jobs.order_by("-pk")[:RECENT_IMPORTS]}
        if (value := self.value()) and value not in choices:
            pk, is_whole = self._chosen()
            name = ImportJob.objects.filter(pk=pk).first() or gettext("A discarded import")
            whole = gettext("%(name)s, with duplicates") % {"name": name}
            choices[value] = whole if is_whole else str(name)
        return list(choices.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if not self.value():
            return queryset
        pk, is_whole = self._chosen()
        rows = ImportedGame.objects.filter(job=pk)
        rows = rows if is_whole else rows.filter(is_new=True)
        place = Subquery(rows.filter(game=OuterRef("pk")).values("pk"))
        return queryset.filter(pk__in=rows.values("game")).alias(place_in_file=place)

    def _chosen(self) -> tuple[int, bool]:
        value = self.value() or ""
        number = value.removesuffix("-all")
        if not number.isdecimal() or len(number) > 18:
            raise IncorrectLookupParameters
        return int(number), number != value
