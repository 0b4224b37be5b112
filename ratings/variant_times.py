"""The arithmetic of a variant's times. Ratings are read as classic made them, and never moved."""

from collections.abc import Mapping, Sequence
from statistics import median

from ratings.belief import Belief, Tally, tempered
from ratings.curve import Curve

# A 4×4 takes a fraction of the built-in curve's time and a killer a multiple, so it says little.
INTERCEPT_VARIANCE = 2.0**2
SWEEPS = 3

# A solve's log time, and its player's slowness.
Time = tuple[float, Belief]


def tally_of_times(times: Sequence[Time], expected: float) -> Tally:
    """Each sweep tempers far-out times by what the one before made of the game."""
    tally = Tally()
    for _sweep in range(SWEEPS):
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
    for _sweep in range(SWEEPS):
        games = [
            (scores[game], tally_of_times(solves, curve.of_score(scores[game])))
            for game, solves in times.items()
        ]
        curve = curve.fitted(games, INTERCEPT_VARIANCE)
    return curve
