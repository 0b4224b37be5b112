"""The time that the engine's score predicts, before anyone has played the game.

A variant's curve is fitted to its times, by ratings that classic made and that it never moves.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import log
from statistics import median
from typing import NamedTuple

from ratings.belief import GAME_VARIANCE, Belief, Tally, tempered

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

# A solve's log time, and its player's slowness.
Time = tuple[float, Belief]


class Curve(NamedTuple):
    """The built-in curve, raised and tilted to suit the site's players."""

    intercept: float = 0
    slope: float = 1
    level_scores: Mapping[str, int] = LEVEL_SCORES

    def of_score(self, score: int) -> float:
        return KNEE_LOG_MS + self.intercept + self.slope * _rise(score)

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
                x, y = _rise(score), tally.total / tally.weight - KNEE_LOG_MS
                ones, xs, ys = ones + weight, xs + weight * x, ys + weight * y
                squares, products = squares + weight * x * x, products + weight * x * y
        slope = max(LEAST_SLOPE, (ones * products - xs * ys) / (ones * squares - xs * xs))
        return Curve((ys - slope * xs) / ones, slope, self.level_scores)


def _rise(score: int) -> float:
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
