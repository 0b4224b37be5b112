"""Reads stored games for export."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.engine.formats.writers import Record
from games.models import Game

BATCH = 1000


def record_batches(games: QuerySet[Game]) -> Iterator[dict[int, Record]]:
    """By id, oldest first. A query a batch, so that a slow reader never holds the database."""
    rows = games.order_by("pk").values_list("pk", *Record._fields)
    last = 0
    while batch := {pk: Record(*fields) for pk, *fields in rows.filter(pk__gt=last)[:BATCH]}:
        yield batch
        last = max(batch)
