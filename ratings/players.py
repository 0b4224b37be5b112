"""A player's points, and how long a game should take them."""

from math import log, sqrt

from accounts.models import Player
from games.engine.levels import LEVELS_OF
from games.models import Game
from ratings.belief import Tally, to_ms
from ratings.known import load_statistics

AVERAGE_POINTS = 1500
POINTS_FOR_TWICE_AS_FAST = 400
# The table takes off this many standard deviations, which only more solves make smaller.
TABLE_CAUTION = 3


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
    return to_ms(
        now.game.of_game(now.curve.of_score(game.score)).mean + now.player.of_player().mean
    )


def expected_by_level(player: Player | None, variant: str) -> dict[str, int | None]:
    """The milliseconds for a typical game of each of its levels, or None for a guess."""
    now = load_statistics(variant, player.pk if player else None)
    if now.is_guess:
        return dict.fromkeys(LEVELS_OF[variant])
    slowness = now.player.of_player().mean
    return {level: to_ms(now.curve.of_level(level) + slowness) for level in LEVELS_OF[variant]}
