"""The arithmetic of `log(time) = game + player + noise`, with every term normal.

A game's term is the log of an average player's milliseconds. A player's term is their slowness.
"""

from math import exp, log, sqrt
from typing import NamedTuple

NOISE_VARIANCE = 0.35**2
# How far real games stray from their score's time, and players from the average.
GAME_VARIANCE = 0.3**2
PLAYER_VARIANCE = 0.5**2
# In standard deviations. A time further out counts as if it were this far, so that a game left
# open overnight moves little. If it is on the fast side, it is an outlier.
SURPRISE = 3
SOLVES_BEFORE_OUTLIERS = 5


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
