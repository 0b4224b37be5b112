"""Loads what has been learned of a variant, a player and a game."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.models import Variant
from ratings.belief import Tally
from ratings.curve import Curve
from ratings.models import Calibration, GameEstimate, Rating


@dataclass(frozen=True, slots=True)
class RatingStatistics:
    curve: Curve
    player: Tally
    player_revision: int
    game: Tally
    game_revision: int
    # The variant has no curve of its own yet, so no time that `curve` gives may be relied on.
    is_guess: bool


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
