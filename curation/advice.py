"""Finds rules that would mend the steps between levels, and that the generator meets with ease.

A level moves by notches, each of which scales its range of scores and its blanks. If its
techniques give no puzzles that hard, it takes the next tier, and a ceiling that leaves the rest to
the level above. The search guesses what each notch does, and tries the generator on the best.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import exp, inf, log
from statistics import fmean
from time import thread_time
from typing import NamedTuple

from core.gate import take_turn
from curation.rule_history import Rules
from games.engine.errors import ImpossibleRules
from games.engine.generator import MAX_BLANKS_OF, PATIENCE, generate
from games.engine.levels import LevelRules, Tier
from ratings.estimates import LEAST_SLOPE, SLOPE_VARIANCE, rise
from ratings.level_steps import LARGEST_STEP, SMALLEST_STEP, Step

NOTCHES = range(-3, 6)
SCORES_A_NOTCH, BLANKS_A_NOTCH = 1.35, 0.06
# It aims well inside the limits, since a prediction errs.
AIM = (log(1.4), log(2.2))
# How far a true step strays from what the scores predict. A doubtful one is drawn towards that.
STEP_VARIANCE = 0.1**2
# Of two ways to mend the steps, the one that changes less wins.
COST_OF_A_NOTCH = 0.001
# A level must give so many games, each within this share of the generator's plain limit of work.
SAMPLE_GAMES, SAMPLE_PATIENCE = 12, 0.6
# Processor time, after which it starts no further round.
SEARCH_SECONDS = 20


class Advice(NamedTuple):
    rules: Rules
    ratios: list[float]  # the predicted steps


def advise(
    steps: Sequence[Step], played: Mapping[str, Sequence[int]], rules: Rules, variant: str
) -> Advice | None:
    """`played` has the scores behind each level's figures. None if no notches mend every step."""
    scores = [
        played.get(level.name) or _sample(rules[: at + 1], variant, PATIENCE)
        for at, level in enumerate(rules)
    ]
    if not all(scores):
        return None
    heights = [fmean(map(rise, one)) for one in scores]
    rises = [upper - lower for lower, upper in pairwise(heights)]
    slope = _slope(steps, rises)
    now = [_likeliest(step, slope * gap) for step, gap in zip(steps, rises, strict=True)]

    def shift(at: int, new_scores: Iterable[float]) -> float:
        return slope * (fmean(map(rise, new_scores)) - heights[at])

    # By how much each notch changes a level's log time.
    shifts = [
        {notch: shift(at, (score * SCORES_A_NOTCH**notch for score in own)) for notch in NOTCHES}
        for at, own in enumerate(scores)
    ]
    deadline = thread_time() + SEARCH_SECONDS
    tried: dict[tuple[int, ...], Advice] = {}
    # Each round either finds rules or drops a notch, so it ends.
    while (notches := _best(now, shifts)) not in tried and thread_time() < deadline:
        new, samples = _make_rules(rules, notches, scores, variant)
        moves = [shift(at, sample) for at, sample in enumerate(samples)]
        for at, move in enumerate(moves):
            if notches[at]:
                shifts[at][notches[at]] = move
        if len(new) == len(rules):
            after = zip(now, pairwise(moves), strict=True)
            tried[notches] = Advice(new, [exp(step + up - low) for step, (low, up) in after])
        elif notch := notches[at := _culprit(rules, new, notches)]:
            nearer = range(NOTCHES.start, notch) if notch > 0 else range(notch + 1, NOTCHES.stop)
            shifts[at] = {one: move for one, move in shifts[at].items() if one in nearer}
        else:
            break
    mending = [
        advice
        for advice in tried.values()
        if advice.rules != rules
        and SMALLEST_STEP <= min(advice.ratios) <= max(advice.ratios) <= LARGEST_STEP
    ]
    best = tried.get(notches)
    return best if best in mending else next(reversed(mending), None)


def _culprit(rules: Rules, made: Rules, notches: Sequence[int]) -> int:
    """The level that the generator could not meet, or the one below if that took its puzzles."""
    at = len(made)
    if not made or made[-1].tier == rules[at - 1].tier:
        return at
    lowest = rules[at].min_score * SCORES_A_NOTCH ** notches[at]
    return at - 1 if lowest < (made[-1].ceiling or inf) else at


def _make_rules(
    rules: Rules, notches: Sequence[int], scores: Sequence[Sequence[int]], variant: str
) -> tuple[Rules, list[Sequence[int]]]:
    """From the lowest level up, for as far as the generator meets them, and each one's scores."""
    new: list[LevelRules] = []
    samples = []
    # Of the lower levels, only what they admit matters. The rest stays, so that samples are shared.
    below: Rules = ()
    for at, (old, notch) in enumerate(zip(rules, notches, strict=True)):
        options = [_moved(old, notch, max(scores[at]), variant)]
        if notch > 0 and at + 1 < len(rules) and old.tier < rules[at + 1].tier:
            options.append(
                replace(options[0], tier=Tier(old.tier + 1), ceiling=options[0].max_score)
            )
        for level in options:
            ladder = (*below, level)
            is_same = ladder == rules[: at + 1]
            sample = scores[at] if is_same else _sample(ladder, variant, SAMPLE_PATIENCE)
            if sample:
                break
        else:
            break
        new.append(level)
        samples.append(sample)
        below += (replace(old, tier=level.tier, ceiling=level.ceiling),)
    return tuple(new), samples


def _likeliest(step: Step, predicted: float) -> float:
    if step.log_ratio is None:
        return predicted
    trust = STEP_VARIANCE / (STEP_VARIANCE + step.log_sd**2)
    return predicted + trust * (step.log_ratio - predicted)


def _slope(steps: Sequence[Step], rises: Sequence[float]) -> float:
    """How closely this site's times follow the built-in curve, which has 1."""
    squares = products = 1 / SLOPE_VARIANCE
    for step, gap in zip(steps, rises, strict=True):
        if step.log_ratio is not None:
            squares += gap * gap / step.log_sd**2
            products += gap * step.log_ratio / step.log_sd**2
    return max(LEAST_SLOPE, products / squares)


def _best(now: Sequence[float], shifts: Sequence[Mapping[int, float]]) -> tuple[int, ...]:
    """The notches of least cost, by dynamic programming from the lowest level up."""
    paths = {notch: (COST_OF_A_NOTCH * abs(notch), [notch]) for notch in shifts[0]}
    for step, (lower, upper) in zip(now, pairwise(shifts), strict=True):
        paths = {
            notch: min(
                (
                    cost + _miss(step + shift - lower[last]) + COST_OF_A_NOTCH * abs(notch),
                    [*path, notch],
                )
                for last, (cost, path) in paths.items()
            )
            for notch, shift in upper.items()
        }
    return tuple(min(paths.values())[1])


def _miss(log_ratio: float) -> float:
    return max(AIM[0] - log_ratio, log_ratio - AIM[1], 0) ** 2


def _moved(level: LevelRules, notch: int, hardest: int, variant: str) -> LevelRules:
    factor = SCORES_A_NOTCH**notch
    # A level with no upper limit gets one, if it is to be easier.
    most = level.max_score or (hardest if notch < 0 else None)
    # In pairs, as a symmetry needs.
    blanks = level.blanks and level.blanks + 2 * round(level.blanks * BLANKS_A_NOTCH * notch / 2)
    return replace(
        level,
        min_score=round(level.min_score * factor),
        max_score=most and round(most * factor),
        blanks=blanks and min(blanks, MAX_BLANKS_OF[variant]),
    )


@lru_cache(maxsize=256)
def _sample(rules: Rules, variant: str, patience: float) -> tuple[int, ...]:
    """The top level's scores, or none if a seed fails. What passes this passes the usual trial."""
    level, scores = rules[-1].name, []
    for number in range(SAMPLE_GAMES):
        take_turn()
        try:
            scores.append(generate(level, f"trial {number}", rules, patience, variant).score)
        except ImpossibleRules:
            return ()
    return tuple(scores)
