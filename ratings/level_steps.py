"""How many times as long the same player takes on one level as on the level below.

It fits `log(time) = level + player + practice + game + noise`. Each player is compared only with
themselves, so it does not matter who chooses which level. Someone who gave up would have taken
longer than they lasted, and counts so (a censored time).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, pairwise
from math import erfc, exp, floor, log, log10, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from ratings.estimates import GAME_VARIANCE, NOISE_VARIANCE, SURPRISE

SMALLEST_STEP, LARGEST_STEP = 1.2, 2.5
INTERVAL_SDS = NormalDist().inv_cdf(0.95)
# A step has no figure until so many players have solved both of its levels, and each of those has
# so many solves.
LEAST_PLAYERS, LEAST_SOLVES = 3, 10
# Players improve as they move up. So each is compared only within a spell of so many plays, and
# time falls by a power of the games played, which is learned from this prior.
SPELL = 60
PRACTICE_VARIANCE = 0.15**2
PRACTICE = -1  # its column, after the levels'
# Nobody knows how long those who stopped would have needed. So a step is this much less sure, in
# log time, for all of one level's plays unsolved and none of the other's.
DOUBT_OF_UNSOLVED = 0.4
ROUNDS = 4
# The spread that the model expects weighs as much as the spread seen in so many games.
PRIOR_GAMES = 20
# A step that lies on a limit would take for ever to tell, so it is taken to be this far off.
LEAST_MARGIN = 0.06
SPREAD = sqrt(NOISE_VARIANCE + GAME_VARIANCE)
# Only differences between levels are known. This pins their common part.
RIDGE = 1e-6

Matrix = list[list[float]]


class Play(NamedTuple):
    player: int
    game: int
    level: str
    log_ms: float
    solved: bool  # If not, `log_ms` is how long they went on without help.


class Judgement(StrEnum):
    TOO_CLOSE = "too_close"
    TOO_FAR = "too_far"
    FINE = "fine"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Step:
    lower: str
    upper: str
    players: int  # who have solved both levels
    # At each of the two levels, by players who can be compared with themselves.
    lower_solves: int
    upper_solves: int
    log_ratio: float | None = None
    log_sd: float = 0

    @property
    def solves(self) -> int:
        return self.lower_solves + self.upper_solves

    @property
    def interval(self) -> tuple[float, float, float] | None:
        """The low end, the ratio and the high end. The ends hold the truth nine times in ten."""
        if self.log_ratio is None:
            return None
        ratio, doubt = exp(self.log_ratio), exp(INTERVAL_SDS * self.log_sd)
        return ratio / doubt, ratio, ratio * doubt

    @property
    def verdict(self) -> Judgement:
        if self.interval is None:
            return Judgement.UNKNOWN
        low, _ratio, high = self.interval
        if high < SMALLEST_STEP:
            return Judgement.TOO_CLOSE
        if low > LARGEST_STEP:
            return Judgement.TOO_FAR
        return (
            Judgement.FINE if low >= SMALLEST_STEP and high <= LARGEST_STEP else Judgement.UNKNOWN
        )

    @property
    def is_wrong(self) -> bool:
        return self.verdict in (Judgement.TOO_CLOSE, Judgement.TOO_FAR)

    @property
    def more_solves(self) -> int | None:
        """Roughly how many would give a verdict, if the ratio stays where it is."""
        if self.log_ratio is None or self.verdict != Judgement.UNKNOWN:
            return None
        margin = min(abs(self.log_ratio - log(limit)) for limit in (SMALLEST_STEP, LARGEST_STEP))
        times = (INTERVAL_SDS * self.log_sd / max(margin, LEAST_MARGIN)) ** 2
        more = max(LEAST_SOLVES, self.solves * max(times - 1, 0.25))
        return round(round(more, -floor(log10(more))))


@dataclass(slots=True)
class _Point:
    """A play as the least squares see it."""

    play: Play
    level: int
    practice: float
    value: float
    # How much of a solve it is worth. A quick give-up says next to nothing.
    worth: float
    full_weight: float = 0
    fitted: float = 0

    @property
    def weight(self) -> float:
        return self.full_weight * self.worth

    def effect(self, effects: Sequence[float]) -> float:
        return effects[self.level] + self.practice * effects[PRACTICE]

    def reconsider(self) -> None:
        """One step of Newton's method towards the likeliest fit."""
        sds = (self.play.log_ms - self.fitted) / SPREAD
        if self.play.solved:
            # A game left open overnight moves little.
            self.value = self.fitted + SPREAD * min(max(sds, -SURPRISE), SURPRISE)
        elif abs(sds) > SURPRISE:
            self.worth = 0
        else:
            beyond = NormalDist().pdf(sds) / (erfc(sds / sqrt(2)) / 2)
            self.worth = beyond * (beyond - sds)
            self.value = self.fitted + SPREAD * beyond / self.worth


def estimate_steps(plays: Iterable[Play], levels: Sequence[str]) -> list[Step]:
    """`plays` are in order of time, and `levels` rise."""
    spells = _spells(plays, levels)
    effects, inverse = _fit(spells, len(levels))
    for _round in range(ROUNDS):
        for spell in spells:
            for point in spell:
                point.reconsider()
        effects, inverse = _fit(spells, len(levels))

    solved = [[point.play for point in spell if point.play.solved] for spell in spells]
    solves = Counter(play.level for spell in solved for play in spell)
    kinds = [(spell[0].player, {play.level for play in spell}) for spell in solved]
    steps = []
    for at, (lower, upper) in enumerate(pairwise(levels)):
        players = len({player for player, has in kinds if lower in has and upper in has})
        counts = (lower, upper, players, solves[lower], solves[upper])
        if players < LEAST_PLAYERS or min(solves[lower], solves[upper]) < LEAST_SOLVES:
            steps.append(Step(*counts))
            continue
        leverage = [high - low for low, high in zip(inverse[at], inverse[at + 1], strict=True)]
        variance = _variance(spells, leverage, (at, at + 1))
        steps.append(Step(*counts, effects[at + 1] - effects[at], sqrt(variance)))
    return steps


def _spells(plays: Iterable[Play], levels: Sequence[str]) -> list[list[_Point]]:
    """Only those with a solve and a second level can compare anything."""
    by_player: defaultdict[int, list[_Point]] = defaultdict(list)
    for play in plays:
        own = by_player[play.player]
        own.append(
            _Point(play, levels.index(play.level), log(3 + len(own)), play.log_ms, play.solved)
        )
    spells = [
        spell
        for own in by_player.values()
        for spell in (own[start : start + SPELL] for start in range(0, len(own), SPELL))
        if any(point.play.solved for point in spell) and len({point.level for point in spell}) > 1
    ]
    # A game that hundreds played is still one game, and may be an odd one.
    counts = Counter(point.play.game for point in chain(*spells))
    for point in chain(*spells):
        point.full_weight = 1 / (NOISE_VARIANCE + counts[point.play.game] * GAME_VARIANCE)
    return spells


def _fit(spells: list[list[_Point]], levels: int) -> tuple[list[float], Matrix]:
    """The effects of the levels and of practice, and the inverse of the normal equations.

    Each spell's own mean is taken out, which removes its player. It also sets what is `fitted`.
    """
    size = levels + 1
    normal = [[RIDGE * (row == column) for column in range(size)] for row in range(size)]
    normal[PRACTICE][PRACTICE] = 1 / PRACTICE_VARIANCE
    right = [0.0] * size
    means = []
    for spell in spells:
        sums, total = [0.0] * size, 0.0
        for point in spell:
            level, weight = point.level, point.weight
            practice = weight * point.practice
            sums[level] += weight
            sums[PRACTICE] += practice
            total += weight * point.value
            normal[level][level] += weight
            normal[level][PRACTICE] += practice
            normal[PRACTICE][level] += practice
            normal[PRACTICE][PRACTICE] += practice * point.practice
            right[level] += weight * point.value
            right[PRACTICE] += practice * point.value
        weight = sum(sums[:levels])
        columns = [one / weight for one in sums]
        for row, one in enumerate(sums):
            if one:
                right[row] -= columns[row] * total
                normal[row] = [a - one * b for a, b in zip(normal[row], columns, strict=True)]
        means.append((columns, total / weight))
    inverse = _inverse(normal)
    effects = [_dot(row, right) for row in inverse]
    for spell, (columns, mean) in zip(spells, means, strict=True):
        slowness = mean - _dot(columns, effects)
        for point in spell:
            point.fitted = slowness + point.effect(effects)
    return effects, inverse


def _variance(spells: list[list[_Point]], leverage: list[float], own: tuple[int, int]) -> float:
    """Of a step, which is a weighted sum of the values. Plays of one game err together."""
    expected = 0.0
    shares: defaultdict[int, float] = defaultdict(float)
    errors: defaultdict[int, float] = defaultdict(float)
    for spell in spells:
        points = [point for point in spell if point.worth]
        weights = [point.weight for point in points]
        pulls = [point.effect(leverage) for point in points]
        centre = _dot(weights, pulls) / sum(weights)
        # A player's own mean hides some of their errors.
        stretch = sqrt(len(points) / max(len(points) - 1, 1))
        for point, weight, pull in zip(points, weights, pulls, strict=True):
            share, game = weight * (pull - centre), point.play.game
            expected += share**2 * (SPREAD**2 / point.worth - GAME_VARIANCE)
            shares[game] += share
            errors[game] += share * stretch * (point.value - point.fitted)
    expected += GAME_VARIANCE * sum(share**2 for share in shares.values())
    seen = sum(error**2 for error in errors.values())
    lower, upper = ([one.play for one in chain(*spells) if one.level == at] for at in own)
    games = len({play.game for play in lower + upper})
    gap = fmean(play.solved for play in lower) - fmean(play.solved for play in upper)
    return (
        (PRIOR_GAMES * expected + games * seen) / (PRIOR_GAMES + games)
        + leverage[PRACTICE] ** 2 / PRACTICE_VARIANCE
        + (DOUBT_OF_UNSOLVED * gap) ** 2
    )


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return sum(one * other for one, other in zip(left, right, strict=True))


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination, which needs no pivoting on normal equations."""
    size = len(matrix)
    rows = [[*row, *(float(at == one) for one in range(size))] for at, row in enumerate(matrix)]
    for at in range(size):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
