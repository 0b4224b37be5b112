"""Learns the site's own curve, and judges games again when it or their level has changed."""

from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from math import exp

from django.db.models import Avg, Sum
from django.db.models.functions import Ln

from core.jobs import short_write
from games.models import Game
from ratings.belief import Tally
from ratings.curve import LEVEL_SCORES, Curve
from ratings.games import QUEUE_SOLVES, TOLERANCE
from ratings.known import known
from ratings.models import Calibration, GameEstimate
from ratings.recount import MANY_SOLVES, recount_game
from ratings.store import locked_estimates, tally_of, write_estimate

ROWS_AT_A_TIME = 200
FIRST_SOLVES = 200
GROWTH = 1.25
SUSPECT_GAP = 0.75 * TOLERANCE
MOST_SUSPECTS = 400


def calibrate_if_due() -> None:
    """Far less work than a refit, and done only once the solves have grown by a quarter."""
    solves = GameEstimate.objects.aggregate(all=Sum("solves", default=0))["all"]
    before = Calibration.objects.values_list("solves", flat=True).first() or 0
    if solves < max(FIRST_SOLVES, before * GROWTH):
        return
    rows = GameEstimate.objects.values_list("pk", "game__score", *Tally._fields)
    games = {pk: (score, Tally(*sums)) for pk, score, *sums in rows}
    curve = save_curve(Curve().fitted(games.values()), solves)
    for ids in in_chunks(games):
        rejudge(ids)
    for ids in in_chunks(_suspects(games, curve)):
        for game in Game.objects.filter(pk__in=ids):
            recount_game(game)


def _suspects(games: dict[int, tuple[int, Tally]], curve: Curve) -> list[int]:
    """The games worth a recount, since their early solvers are better known by now."""
    gaps = {
        pk: abs(tally.of_game(curve.of_score(score)).mean - curve.of_score(score))
        for pk, (score, tally) in games.items()
        if QUEUE_SOLVES <= tally.solves <= MANY_SOLVES
    }
    widest = nlargest(MOST_SUSPECTS, gaps, key=gaps.__getitem__)
    return [pk for pk in widest if gaps[pk] > SUSPECT_GAP]


def save_curve(curve: Curve, solves: int) -> Curve:
    """Stores it with each level's typical score, by the games that the engine put there."""
    graded = Game.objects.dealable().filter(level_curated=False, score__gt=0)
    means = graded.values_list("level").annotate(mean=Avg(Ln("score")))
    curve = curve._replace(
        level_scores=LEVEL_SCORES | {name: round(exp(mean)) for name, mean in means}
    )
    Calibration.objects.update_or_create(pk=1, defaults=curve._asdict() | {"solves": solves})
    return curve


@short_write()
def rejudge(game_ids: Collection[int]) -> None:
    curve = known().curve
    for estimate in locked_estimates(game_ids):
        write_estimate(estimate.game, tally_of(estimate), curve, estimate.revision)


def in_chunks(ids: Collection[int]) -> Iterator[Sequence[int]]:
    """In rising order, which is the order of locking."""
    ordered = sorted(ids)
    for start in range(0, len(ordered), ROWS_AT_A_TIME):
        yield ordered[start : start + ROWS_AT_A_TIME]
