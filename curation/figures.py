"""What players made of each game, as expressions on a query of games."""

import statistics
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import FloatField, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.dispatch import receiver

from accounts.models import Player
from ratings.models import Verdict, Vote
from solves.models import Attempt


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
