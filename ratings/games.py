"""What a game's times say about its level."""

from math import log, sqrt
from typing import Any

from games.engine.levels import LEVELS_OF
from games.models import Game
from ratings.belief import Tally, to_ms
from ratings.curve import Curve

# A game's strength is by how many standard deviations it is more than this far from its due time.
TOLERANCE = log(1.4)
QUEUE_STRENGTH = 1
QUEUE_SOLVES = 5


def estimate_fields(game: Game, tally: Tally, curve: Curve) -> dict[str, Any]:
    belief = tally.of_game(curve.of_score(game.score))
    gap, log_sd = belief.mean - due_log_ms(game, curve), sqrt(belief.variance)
    strength = max(0.0, (abs(gap) - TOLERANCE) / log_sd) if tally.solves >= QUEUE_SOLVES else 0.0
    levels = LEVELS_OF[game.variant]
    place = levels.index(game.level_id)
    others = levels[place + 1 :] if gap > 0 else levels[:place]
    nearest = min(others, key=lambda level: abs(curve.of_level(level) - belief.mean), default="")
    return tally._asdict() | {
        "typical_ms": to_ms(belief.mean),
        "log_sd": log_sd,
        "strength": strength,
        "suggested_level": nearest if strength >= QUEUE_STRENGTH else "",
    }


def due_log_ms(game: Game, curve: Curve) -> float:
    """The time that its level was given for: the score's, unless a curator overruled the score."""
    return curve.of_level(game.level_id) if game.level_curated else curve.of_score(game.score)
