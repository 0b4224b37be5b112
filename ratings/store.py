"""Writes tallies, with the figures that derive from them.

Locks go player, then estimates in the order of their games.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.models import Game
from ratings.belief import Tally
from ratings.curve import Curve
from ratings.games import estimate_fields
from ratings.models import GameEstimate, Learned, Rating
from ratings.players import rating_fields
from solves.models import Attempt


def write_rating(player_id: int, tally: Tally, revision: int) -> None:
    """The caller has locked the player, so nobody else can have written since `revision`."""
    _write(Rating, "player_id", player_id, rating_fields(tally), revision)


def write_rating_after(solve: Attempt, before: Tally, after: Tally, revision: int) -> None:
    """As `write_rating`, and keeps what this solve changed."""
    fields = rating_fields(after)
    change = fields["points"] - rating_fields(before)["points"] if before.solves else None
    last = {"last_solve_id": solve.pk, "last_points": fields["points"], "last_change": change}
    _write(Rating, "player_id", solve.player_id, fields | last, revision)


def write_estimate(game: Game, tally: Tally, curve: Curve, revision: int) -> bool:
    """False, and nothing is written, if another has written since `revision` was read."""
    return _write(GameEstimate, "game_id", game.pk, estimate_fields(game, tally, curve), revision)


def locked_estimates(game_ids: Collection[int]) -> Sequence[GameEstimate]:
    rows = GameEstimate.objects.filter(pk__in=game_ids).select_related("game")
    return list(rows.select_for_update(of=("self",)).order_by("pk"))


def tally_of(row: Learned) -> Tally:
    return Tally(row.solves, row.weight, row.total)


def tallies(rows: QuerySet[GameEstimate] | QuerySet[Rating]) -> defaultdict[int, Tally]:
    """By id, and empty for an id that has no row."""
    found = {pk: Tally(*sums) for pk, *sums in rows.values_list("pk", *Tally._fields)}
    return defaultdict(Tally, found)


def _write(
    model: type[Learned], key: str, pk: int, fields: Mapping[str, Any], revision: int
) -> bool:
    """Plain SQL for atomicity: the ORM has no upsert with a condition."""
    table, names = model._meta.db_table, [*fields, "revision"]
    statement = (
        f"INSERT INTO {table} ({key}, {', '.join(names)}) VALUES (%s{', %s' * len(names)}) "
        f"ON CONFLICT ({key}) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in names)} "
        f"WHERE {table}.revision = %s"
    )
    with connection.cursor() as cursor:
        cursor.execute(statement, [pk, *fields.values(), revision + 1, revision])
        return bool(cursor.rowcount)
