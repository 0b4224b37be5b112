"""Refits everything from the solves, in steps so short that play goes on meanwhile."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

from accounts.models import Player
from core.jobs import short_write
from games.models import Game, Variant
from ratings.belief import Tally
from ratings.calibrate import calibrate_variant, estimates_of, in_chunks, save_curve
from ratings.curve import Curve
from ratings.joint import SWEEPS, JointFit
from ratings.models import GameEstimate, Outlier, Rating
from ratings.recount import recount_game, recount_player
from ratings.store import write_estimate, write_rating
from solves.models import Attempt

SOLVES_AT_A_TIME = 5000
OTHER_VARIANTS = tuple(name for name in Variant.values if name != Variant.CLASSIC)

Step = TypeVar("Step")
Revisions = dict[int, int]


def refit() -> JointFit:
    """Whatever play changes in the meantime is recounted at the end, so that nothing is lost.

    The fit that it returns is classic's.
    """
    estimates = dict(estimates_of(Variant.CLASSIC).values_list("pk", "revision"))
    ratings = dict(Rating.objects.values_list("pk", "revision"))
    fit = _read()
    for _ in _watch(fit.run(), "Fitting", SWEEPS):
        pass
    curve = save_curve(Variant.CLASSIC, fit.curve, fit.solves)
    games, players = fit.game_tallies(), fit.player_tallies()
    overtaken: list[Game] = []
    for ids in _chunks({*games, *estimates}, "Saving games"):
        overtaken += _save_estimates(ids, games, curve, estimates)
    for ids in _chunks({*players, *ratings}, "Saving players"):
        _save_ratings(ids, players, ratings)
    for game in overtaken:
        recount_game(game)
    for ids in _chunks(fit.outliers, "Saving outliers"):
        _save_outliers(ids, fit.outliers)
    # They come last, since they allow for who played by the new ratings.
    for variant in _watch(OTHER_VARIANTS, "Fitting variants", len(OTHER_VARIANTS)):
        calibrate_variant(variant, afresh=True)
    return fit


def _read() -> JointFit:
    fit = JointFit()
    last = Attempt.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    solves = (
        Attempt.objects.rated()
        .filter(game__variant=Variant.CLASSIC)
        .values_list("pk", "player", "game", "game__score", "clock_ms")
    )
    starts = range(0, last, SOLVES_AT_A_TIME)
    for start in _watch(starts, "Reading solves", len(starts)):
        for solve in solves.filter(pk__gt=start, pk__lte=start + SOLVES_AT_A_TIME):
            fit.add(*solve)
    return fit


@short_write()
def _save_estimates(
    ids: Sequence[int], tallies: dict[int, Tally], curve: Curve, before: Revisions
) -> list[Game]:
    """Returns the games that changed while their solves were being fitted."""
    now = dict(GameEstimate.objects.filter(pk__in=ids).values_list("pk", "revision"))
    overtaken = []
    for game in Game.objects.filter(pk__in=ids).order_by("pk"):
        written = write_estimate(game, tallies.get(game.pk, Tally()), curve, now.get(game.pk, 0))
        if not written or now.get(game.pk) != before.get(game.pk):
            overtaken.append(game)
    return overtaken


@short_write()
def _save_ratings(ids: Sequence[int], tallies: dict[int, Tally], before: Revisions) -> None:
    players = list(Player.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"))
    now = dict(Rating.objects.filter(pk__in=ids).values_list("pk", "revision"))
    for player in players:
        if now.get(player.pk) == before.get(player.pk):
            write_rating(player.pk, tallies.get(player.pk, Tally()), now.get(player.pk, 0))
        else:
            recount_player(player)


@short_write()
def _save_outliers(ids: Sequence[int], expected: dict[int, int]) -> None:
    # The lock keeps a solve from being deleted under its new row.
    solves = Attempt.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk")
    rows = [Outlier(solve=solve, expected_ms=expected[solve.pk]) for solve in solves.only("pk")]
    Outlier.objects.bulk_create(rows, ignore_conflicts=True)


def _chunks(ids: Collection[int], doing: str) -> Iterable[Sequence[int]]:
    chunks = list(in_chunks(ids))
    return _watch(chunks, doing, len(chunks))


def _watch(steps: Iterable[Step], doing: str, total: int) -> Iterable[Step]:
    return tqdm(steps, doing, total, unit="step", disable=None, delay=0.3)
