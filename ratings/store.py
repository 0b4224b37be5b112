"""Reads and writes what has been learned. Locks go player, then estimates by their games."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from accounts.models import Player
from games.engine.levels import LEVELS_OF
from games.models import Game, Variant
from ratings.estimates import Belief, Curve, Tally, estimate_fields, to_ms
from ratings.models import Calibration, GameEstimate, Learned, Rating
from solves.models import Attempt

AVERAGE_POINTS = 1500
POINTS_FOR_TWICE_AS_FAST = 400
# The table takes off this many standard deviations, which only more solves make smaller.
TABLE_CAUTION = 3


@dataclass(frozen=True, slots=True)
class RatingStatistics:
    curve: Curve
    player: Tally
    player_revision: int
    game: Tally
    game_revision: int
    # The variant has no curve of its own yet, so no time that `curve` gives may be relied on.
    is_guess: bool

    def belief_about(self, game: Game) -> Belief:
        """Its log time for an average player. It must be the game that these were loaded for."""
        return self.game.of_game(self.curve.of_score(game.score))


def load_statistics(
    variant: str, player_id: int | None = None, game_id: int | None = None
) -> RatingStatistics:
    fitted = Calibration.objects.filter(variant=variant)
    curve = fitted.values_list("intercept", "slope", "level_scores").first()
    return RatingStatistics(
        Curve(*curve) if curve else Curve(),
        *_tally_and_revision(Rating, player_id),
        *_tally_and_revision(GameEstimate, game_id),
        is_guess=curve is None and variant != Variant.CLASSIC,
    )


def curves_of(variants: Iterable[str]) -> dict[str, Curve]:
    """One query for each variant, however often it is named."""
    return {variant: load_statistics(variant).curve for variant in set(variants)}


def _tally_and_revision(model: type[Rating | GameEstimate], pk: int | None) -> tuple[Tally, int]:
    rows = model.objects.filter(pk=pk).values_list(*Tally._fields, "revision") if pk else ()
    return next(((Tally(*sums), revision) for *sums, revision in rows), (Tally(), 0))


def rating_fields(tally: Tally) -> dict[str, float]:
    slowness, scale = tally.of_player(), POINTS_FOR_TWICE_AS_FAST / log(2)
    points = AVERAGE_POINTS - scale * slowness.mean
    doubt = scale * TABLE_CAUTION * sqrt(slowness.variance)
    return tally._asdict() | {"points": round(points), "table_points": round(points - doubt)}


def expected_for_game(player: Player | None, game: Game) -> int | None:
    """In milliseconds, or None while it would be a guess. A newcomer is taken to be average."""
    now = load_statistics(game.variant, player.pk if player else None, game.pk)
    if now.is_guess:
        return None
    return to_ms(now.belief_about(game).mean + now.player.of_player().mean)


def expected_by_level(player: Player | None, variant: str) -> dict[str, int | None]:
    """The milliseconds for a typical game of each of its levels, or None for a guess."""
    now = load_statistics(variant, player.pk if player else None)
    if now.is_guess:
        return dict.fromkeys(LEVELS_OF[variant])
    slowness = now.player.of_player().mean
    return {level: to_ms(now.curve.of_level(level) + slowness) for level in LEVELS_OF[variant]}


def write_rating(player_id: int, tally: Tally, revision: int) -> None:
    """The caller has locked the player, so nobody else can have written since `revision`."""
    _write(Rating, "player_id", player_id, rating_fields(tally), revision)


def write_rating_after(solve: Attempt, before: Tally, after: Tally, revision: int) -> None:
    """As `write_rating`, and keeps what this solve changed."""
    fields = rating_fields(after)
    points = fields["table_points"]
    change = points - rating_fields(before)["table_points"] if before.solves else None
    last = {"last_solve_id": solve.pk, "last_points": points, "last_change": change}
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
