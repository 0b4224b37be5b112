"""Learns the site's own curve, and judges games again when it or their level has changed."""

from collections.abc import Collection, Iterator, Sequence
from math import exp

from django.db import transaction
from django.db.models import Avg, Sum
from django.db.models.functions import Ln

from games.models import Game
from ratings.belief import Tally
from ratings.curve import LEVEL_SCORES, Curve
from ratings.known import known
from ratings.models import Calibration, GameEstimate
from ratings.store import locked_estimates, tally_of, write_estimate

ROWS_AT_A_TIME = 200
FIRST_SOLVES = 200
GROWTH = 1.25


def calibrate_if_due() -> None:
    """Reads only the games' tallies, and only once the solves have grown by a quarter."""
    solves = GameEstimate.objects.aggregate(all=Sum("solves", default=0))["all"]
    before = Calibration.objects.values_list("solves", flat=True).first() or 0
    if solves < max(FIRST_SOLVES, before * GROWTH):
        return
    rows = list(GameEstimate.objects.values_list("pk", "game__score", *Tally._fields))
    save_curve(Curve().fitted((score, Tally(*sums)) for _, score, *sums in rows), solves)
    for ids in in_chunks([row[0] for row in rows]):
        rejudge(ids)


def save_curve(curve: Curve, solves: int) -> Curve:
    """Stores it with each level's typical score, by the games that the engine put there."""
    graded = Game.objects.dealable().filter(level_curated=False, score__gt=0)
    means = graded.values_list("level").annotate(mean=Avg(Ln("score")))
    curve = curve._replace(
        level_scores=LEVEL_SCORES | {name: round(exp(mean)) for name, mean in means}
    )
    Calibration.objects.update_or_create(pk=1, defaults=curve._asdict() | {"solves": solves})
    return curve


@transaction.atomic
def rejudge(game_ids: Collection[int]) -> None:
    curve = known().curve
    for estimate in locked_estimates(game_ids):
        write_estimate(estimate.game, tally_of(estimate), curve, estimate.revision)


def in_chunks(ids: Collection[int]) -> Iterator[Sequence[int]]:
    """In rising order, which is the order of locking."""
    ordered = sorted(ids)
    for start in range(0, len(ordered), ROWS_AT_A_TIME):
        yield ordered[start : start + ROWS_AT_A_TIME]
