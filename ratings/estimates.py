"""The arithmetic of `log(time) = game + player + noise`, with every term normal.

A curve gives the time that the engine's score predicts, before anyone has played the game.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, sqrt
from statistics import median
from typing import Any, NamedTuple

from games.engine.levels import LEVELS_OF
from games.models import Game

NOISE_VARIANCE = 0.35**2
# How far real games stray from their score's time, and players from the average.
GAME_VARIANCE = 0.3**2
PLAYER_VARIANCE = 0.5**2
# In standard deviations. A time further out counts as if it were this far, so that a game left
# open overnight moves little. If it is on the fast side, it is an outlier.
SURPRISE = 3
SOLVES_BEFORE_OUTLIERS = 5

# The built-in curve: 4 minutes at a score of 100, 7 at 250, and then as the square root.
KNEE_SCORE = 250
KNEE_LOG_MS = log(7 * 60_000)
LOW_POWER = log(7 / 4) / log(KNEE_SCORE / 100)
HIGH_POWER = 0.5
LOWEST_SCORE = 30
LEVEL_SCORES = {"easy": 100, "medium": 250, "hard": 620, "expert": 1000, "master": 1800}
# How far a site's own curve is expected to be from the built-in one.
INTERCEPT_VARIANCE = 0.3**2
SLOPE_VARIANCE = 0.3**2
LEAST_SLOPE = 0.1
# A 4×4 takes a fraction of the built-in curve's time and a killer a multiple, so it says little.
VARIANT_INTERCEPT_VARIANCE = 2.0**2
VARIANT_SWEEPS = 3

# A game's strength is by how many standard deviations it is more than this far from its due time.
TOLERANCE = log(1.4)
QUEUE_STRENGTH = 1
QUEUE_SOLVES = 5


class Belief(NamedTuple):
    mean: float
    variance: float


class Tally(NamedTuple):
    """What solves say about one term: the sum of their weights, and of their weighted values."""

    solves: int = 0
    weight: float = 0
    total: float = 0

    def plus(self, log_ms: float, other: Belief, count: int = 1) -> "Tally":
        """With one more solve, which weighs less the less is known of its other term."""
        weight = count / (NOISE_VARIANCE + other.variance)
        total = self.total + weight * (log_ms - other.mean)
        return Tally(self.solves + count, self.weight + weight, total)

    def minus(self, log_ms: float, other: Belief) -> "Tally":
        rest = self.plus(log_ms, other, -1)
        return rest if rest.solves > 0 and rest.weight > 0 else Tally()

    def of_game(self, expected: float) -> Belief:
        precision = self.weight + 1 / GAME_VARIANCE
        return Belief((self.total + expected / GAME_VARIANCE) / precision, 1 / precision)

    def of_player(self) -> Belief:
        precision = self.weight + 1 / PLAYER_VARIANCE
        return Belief(self.total / precision, 1 / precision)


def to_log(ms: int) -> float:
    return log(max(ms, 1000))


def to_ms(log_ms: float) -> int:
    return round(exp(log_ms))


def reach(game: Belief, player: Belief) -> float:
    """How far from the prediction a log time may be without surprise."""
    return SURPRISE * sqrt(NOISE_VARIANCE + game.variance + player.variance)


def tempered(log_ms: float, game: Belief, player: Belief) -> float:
    predicted, most = game.mean + player.mean, reach(game, player)
    return min(max(log_ms, predicted - most), predicted + most)


def is_outlier(log_ms: float, game: Belief, player: Tally) -> bool:
    """`player` is without this solve."""
    if player.solves < SOLVES_BEFORE_OUTLIERS:
        return False
    slowness = player.of_player()
    return log_ms < game.mean + slowness.mean - reach(game, slowness)


# A solve's log time, and its player's slowness.
Time = tuple[float, Belief]


class Curve(NamedTuple):
    """The built-in curve, raised and tilted to suit the site's players."""

    intercept: float = 0
    slope: float = 1
    level_scores: Mapping[str, int] = LEVEL_SCORES

    def of_score(self, score: int) -> float:
        return KNEE_LOG_MS + self.intercept + self.slope * rise(score)

    def of_level(self, level: str) -> float:
        return self.of_score(self.level_scores[level])

    def fitted(
        self, games: Iterable[tuple[int, Tally]], intercept_variance: float = INTERCEPT_VARIANCE
    ) -> "Curve":
        """Weighted least squares on games' scores and tallies, shrunk to the built-in curve."""
        ones, xs, ys = 1 / intercept_variance, 0.0, 0.0
        squares = products = 1 / SLOPE_VARIANCE
        for score, tally in games:
            if tally.weight:
                weight = 1 / (GAME_VARIANCE + 1 / tally.weight)
                x, y = rise(score), tally.total / tally.weight - KNEE_LOG_MS
                ones, xs, ys = ones + weight, xs + weight * x, ys + weight * y
                squares, products = squares + weight * x * x, products + weight * x * y
        slope = max(LEAST_SLOPE, (ones * products - xs * ys) / (ones * squares - xs * xs))
        return Curve((ys - slope * xs) / ones, slope, self.level_scores)


def rise(score: float) -> float:
    """The built-in curve's log time, from its knee."""
    power = LOW_POWER if score < KNEE_SCORE else HIGH_POWER
    return power * log(max(score, LOWEST_SCORE) / KNEE_SCORE)


def tally_of_times(times: Sequence[Time], expected: float) -> Tally:
    """Each sweep tempers far-out times by what the one before made of the game."""
    tally = Tally()
    for _sweep in range(VARIANT_SWEEPS):
        game, tally = tally.of_game(expected), Tally()
        for log_ms, slowness in times:
            tally = tally.plus(tempered(log_ms, game, slowness), slowness)
    return tally


def curve_of_times(times: Mapping[int, Sequence[Time]], scores: Mapping[int, int]) -> Curve:
    """Both are by game. It starts from the median, so that a wrong guess tempers no honest time."""
    gaps = [
        log_ms - slowness.mean - Curve().of_score(scores[game])
        for game, solves in times.items()
        for log_ms, slowness in solves
    ]
    curve = Curve(median(gaps))
    for _sweep in range(VARIANT_SWEEPS):
        games = [
            (scores[game], tally_of_times(solves, curve.of_score(scores[game])))
            for game, solves in times.items()
        ]
        curve = curve.fitted(games, VARIANT_INTERCEPT_VARIANCE)
    return curve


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
