"""What the latest play says about each level, and what each technique costs the players."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Case, Count, F, Q, When

from curation.models import RuleChange
from curation.rule_history import Period, under_rules
from games.engine.geometry import CLASSIC, FIXED, Cage, killer
from games.engine.grader import STEP_COSTS
from games.engine.killer.grading import ROUND_COSTS
from games.engine.techniques import ALL_TECHNIQUES, techniques_for
from games.learn.names import technique_name
from games.models import Game, LevelName, Variant
from games.variants import levels_of
from ratings.estimates import to_log
from ratings.level_steps import Play, Step, estimate_steps
from ratings.models import TechniqueTimes, Vote
from solves.models import MILLISECOND, OPEN, TRUSTED, Attempt, Source, Status, Unranked

# Of attempts and of votes, so that the page costs the same however long the site has run.
SAMPLE = 12_000
# A median or a share of fewer is not shown.
LEAST_COUNT = 10
# The admin's first page keeps its count for a second for each so many attempts that it read.
ATTEMPTS_A_CACHED_SECOND = 20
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
    level: LevelName
    stock: int = 0
    unplayed: int = 0
    finished: int = 0
    gave_up: int = 0
    helped: int = 0
    times: list[int] = field(default_factory=list)  # of ranked solves, fastest first
    scores: list[int] = field(default_factory=list)  # of the games that were played
    votes: Counter[str] = field(default_factory=Counter)

    @property
    def vote_count(self) -> int:
        return self.votes.total()

    @property
    def spread(self) -> Spread | None:
        if len(self.times) < LEAST_COUNT:
            return None
        last = len(self.times) - 1
        return Spread(*(self.times[round(last * at / 100)] for at in (5, 25, 50, 75, 95)))


class Dashboard(NamedTuple):
    levels: list[LevelFigures]
    steps: list[Step]
    attempts: int

    @property
    def is_sampled(self) -> bool:
        return self.attempts == SAMPLE

    @property
    def scores(self) -> dict[str, list[int]]:
        """Of the games that were played, at each level that has enough to go by."""
        return {one.level: one.scores for one in self.levels if len(one.scores) >= LEAST_COUNT}


def dashboard(variant: str, period: Period | None = None) -> Dashboard:
    """By default, each level's play under the rules that it has now."""
    period = period or under_rules(variant)
    levels = {level.value: LevelFigures(level) for level in levels_of(variant)}
    _add_stock(levels, variant)
    plays = _add_play(levels, variant, period)
    votes = Vote.objects.counted().filter(
        period.holds("game__level", "created_at"), game__variant=variant
    )
    for name, verdict in votes.order_by("-pk").values_list("game__level", "verdict")[:SAMPLE]:
        levels[name].votes[verdict] += 1
    return Dashboard(list(levels.values()), estimate_steps(plays, list(levels)), len(plays))


def wrong_steps() -> Counter[str]:
    """How many each variant has, if any. A busy site's count can be some minutes old."""
    last_change = RuleChange.objects.values_list("pk", flat=True).last()
    key = f"wrong_steps:{last_change}"
    if (counts := cache.get(key)) is None:
        found = {name: dashboard(name) for name in Variant.values if len(levels_of(name)) > 1}
        counts = {name: sum(step.is_wrong for step in one.steps) for name, one in found.items()}
        if seconds := max(one.attempts for one in found.values()) // ATTEMPTS_A_CACHED_SECOND:
            cache.set(key, counts, seconds)
    return +Counter(counts)


def _add_stock(levels: dict[str, LevelFigures], variant: str) -> None:
    counts = (
        Game.objects.dealable()
        .filter(variant=variant)
        .values_list("level")
        .annotate(stock=Count("pk"), unplayed=Count("pk", filter=Q(played=False)))
    )
    for name, stock, unplayed in counts:
        levels[name].stock, levels[name].unplayed = stock, unplayed


def _add_play(levels: dict[str, LevelFigures], variant: str, period: Period) -> list[Play]:
    level_field = "level" if period.as_played else "game__level"
    # A second go, a lesson or a player's own puzzle says nothing about a level. Nor does a relaxed
    # or an offline game, where help costs nothing, or a contest, whose clock waits for nobody.
    attempts = (
        Attempt.objects.filter(period.holds(level_field, "started_at"), variant=variant)
        .filter(relaxed=False, review__in=TRUSTED, player__banned=False)
        .exclude(source__in=(Source.PRACTICE, Source.OWN, Source.OFFLINE, Source.CONTEST))
        .exclude(unranked_reason__in=(Unranked.SEEN, Unranked.STOCK))
        .annotate(
            helped_at=Case(When(helped=True, then="help_ms")),
            # Most who give up never say so. They went on until their last move.
            running=Case(When(status=Status.PLAYING, then=F("active_at") - F("clock_at"))),
        )
    )
    columns = ("player", "game", level_field, "game__score", "status", "unranked_reason", "helped")
    rows = attempts.order_by("-pk").values_list(*columns, "clock_ms", "helped_at", "running")
    plays = []
    for player, game, name, score, status, unranked, helped, ms, help_ms, running in rows[:SAMPLE]:
        level, is_solved = levels[name], status == Status.SOLVED
        if status not in OPEN:
            level.finished += 1
            level.gave_up += not is_solved
            level.helped += helped
        if is_solved and not unranked:
            level.times.append(ms)
        level.scores.append(score)
        running_ms = max(running // MILLISECOND, 0) if running else 0
        # Release 1.0.0 did not keep when help was taken.
        unaided_ms = min(help_ms, default=0) if helped else ms + running_ms
        plays.append(Play(player, game, name, to_log(unaided_ms), is_solved and not helped))
    for level in levels.values():
        level.times.sort()
    return plays[::-1]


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
        return (
            statistics.median(self.unaided_ms) / 1000
            if len(self.unaided_ms) >= LEAST_COUNT
            else None
        )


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
