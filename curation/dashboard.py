"""What the latest play says about each level, and what each technique costs the players."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from games.engine.geometry import CLASSIC, FIXED, Cage, killer
from games.engine.grader import STEP_COSTS
from games.engine.killer.grading import ROUND_COSTS
from games.engine.techniques import ALL_TECHNIQUES, techniques_for
from games.learn.names import technique_name
from games.models import Game, LevelName
from games.variants import levels_of
from ratings.models import TechniqueTimes, Vote
from solves.models import TRUSTED, Attempt, Source, Status, Unranked

# Of attempts and of votes, so that the page costs the same however long the site has run.
SAMPLE = 50_000
REVIEW_SAMPLE = 5000
BY_SEARCH = ("hidden_single", "naked_single", "cage_combinations")
# Which techniques apply depends on there being cages, and not on where they lie.
ANY_KILLER = killer([Cage(45, CLASSIC.rows[0])])


class Spread(NamedTuple):
    """The 5th, 25th, 50th, 75th and 95th percentile, in milliseconds."""

    fast: int
    lower: int
    median: int
    upper: int
    slow: int


@dataclass
class LevelFigures:
    """A game's attempts and votes count for the level that it has now."""

    level: LevelName
    stock: int = 0
    unplayed: int = 0
    finished: int = 0
    gave_up: int = 0
    helped: int = 0
    times: list[int] = field(default_factory=list)  # of ranked solves, fastest first
    votes: Counter[str] = field(default_factory=Counter)

    @property
    def spread(self) -> Spread | None:
        if not self.times:
            return None
        last = len(self.times) - 1
        return Spread(*(self.times[round(last * at / 100)] for at in (5, 25, 50, 75, 95)))


class Overlap(NamedTuple):
    lower: LevelName
    higher: LevelName
    percent: int  # of the higher level's solves that beat the lower level's median
    reversed: bool


class Dashboard(NamedTuple):
    levels: list[LevelFigures]
    sample: int | None = None  # None if nothing is left out

    @property
    def overlaps(self) -> list[Overlap]:
        timed = [(each, spread.median) for each in self.levels if (spread := each.spread)]
        return [
            Overlap(
                lower.level,
                higher.level,
                round(100 * sum(time < median for time in higher.times) / len(higher.times)),
                next_median < median,
            )
            for (lower, median), (higher, next_median) in pairwise(timed)
        ]


def dashboard(variant: str) -> Dashboard:
    """The sample is the latest play of all variants, of which this takes the one's share."""
    older_attempt = _newest_left_out(Attempt.objects.all())
    older_vote = _newest_left_out(Vote.objects.all())
    levels = {level.value: LevelFigures(level) for level in levels_of(variant)}
    _add_stock(levels, variant)
    _add_play(levels, older_attempt, variant)
    votes = Vote.objects.counted().filter(pk__gt=older_vote)
    for kind, name, verdict in votes.values_list("game__variant", "game__level", "verdict"):
        if kind == variant:
            levels[name].votes[verdict] += 1
    return Dashboard(list(levels.values()), SAMPLE if older_attempt or older_vote else None)


def _newest_left_out(rows: QuerySet[Any]) -> int:
    """The id of the newest row that is too old for the sample, or 0."""
    return max(rows.order_by("-pk").values_list("pk", flat=True)[SAMPLE : SAMPLE + 1], default=0)


def _add_stock(levels: dict[str, LevelFigures], variant: str) -> None:
    counts = (
        Game.objects.dealable()
        .filter(variant=variant)
        .values_list("level")
        .annotate(stock=Count("pk"), unplayed=Count("pk", filter=Q(played=False)))
    )
    for name, stock, unplayed in counts:
        levels[name].stock, levels[name].unplayed = stock, unplayed


def _add_play(levels: dict[str, LevelFigures], after: int, variant: str) -> None:
    # A second go, a lesson or a player's own puzzle says nothing about a level.
    # Nor does a relaxed or an offline game, where help costs nothing.
    attempts = (
        Attempt.objects.over()
        .filter(pk__gt=after, relaxed=False, player__banned=False)
        .exclude(source__in=(Source.PRACTICE, Source.OWN, Source.OFFLINE))
        .exclude(unranked_reason=Unranked.SEEN)
    )
    # Counted here: asked for a level or a variant, SQLite may walk every game's attempts.
    kinds = ("game__variant", "game__level")
    for kind, name, status, helped in attempts.values_list(*kinds, "status", "helped"):
        if kind != variant:
            continue
        levels[name].finished += 1
        levels[name].gave_up += status == Status.GIVEN_UP
        levels[name].helped += helped
    for kind, name, time in attempts.counted().values_list(*kinds, "clock_ms"):
        if kind == variant:
            levels[name].times.append(time)
    for level in levels.values():
        level.times.sort()


@dataclass
class TechniqueCost:
    technique: str
    variant: str
    attempts: int = 0  # in which it came up
    helped: int = 0  # of those, how many needed help with it
    unaided_ms: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        return technique_name(self.technique)

    @property
    def price(self) -> int | None:
        """Singles and cage combinations have no fixed price: the score charges for the search."""
        tier = ALL_TECHNIQUES[self.technique].tier
        if self.variant != "killer" or self.technique in BY_SEARCH:
            return STEP_COSTS.get(tier)
        # The rule of 45 costs more as it leaves more cells over. This is its lowest price.
        return ROUND_COSTS[tier]

    @property
    def median_seconds(self) -> float | None:
        return statistics.median(self.unaided_ms) / 1000 if self.unaided_ms else None


def technique_costs(variant: str) -> list[TechniqueCost]:
    """Easiest first. Whoever knew the answer, or may have, says nothing about a technique."""
    geometry = ANY_KILLER if variant == "killer" else FIXED.get(variant, CLASSIC)
    names = [technique.name for technique in techniques_for(geometry)]
    costs = {name: TechniqueCost(name, variant) for name in names}
    reviews = TechniqueTimes.objects.filter(
        attempt__second_go=False, attempt__review__in=TRUSTED, attempt__player__banned=False
    ).filter(attempt__game__variant=variant, attempt__relaxed=False)
    reviews = reviews.exclude(attempt__game__status=Game.Status.OFFLINE)
    for unaided_ms, helped in reviews.order_by("-pk").values_list("unaided_ms", "helped")[
        :REVIEW_SAMPLE
    ]:
        for name in {*unaided_ms, *helped} & costs.keys():
            costs[name].attempts += 1
            costs[name].helped += name in helped
            costs[name].unaided_ms += unaided_ms.get(name, [])
    return list(costs.values())
