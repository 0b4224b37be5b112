"""What each technique costs this site's players, beside what the score charges for it."""

import statistics
from dataclasses import dataclass, field

from games.engine.geometry import CLASSIC, FIXED, Cage, killer
from games.engine.grader import STEP_COSTS
from games.engine.killer.grading import ROUND_COSTS
from games.engine.techniques import ALL_TECHNIQUES, techniques_for
from games.learn.names import technique_name
from games.models import Game
from ratings.models import TechniqueTimes
from solves.models import TRUSTED

# Of reviews, so that the page costs the same however long the site has run.
SAMPLE = 5000
BY_SEARCH = ("hidden_single", "naked_single", "cage_combinations")
# Which techniques apply depends on there being cages, and not on where they lie.
ANY_KILLER = killer([Cage(45, CLASSIC.rows[0])])


@dataclass
class TechniqueCost:
    technique: str
    attempts: int = 0  # in which it came up
    helped: int = 0  # of those, how many needed help with it
    unaided_ms: list[int] = field(default_factory=list)
    variant: str = "classic"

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


def technique_costs(variant: str = "classic") -> list[TechniqueCost]:
    """Easiest first. Whoever knew the answer, or may have, says nothing about a technique."""
    geometry = ANY_KILLER if variant == "killer" else FIXED.get(variant, CLASSIC)
    names = [technique.name for technique in techniques_for(geometry)]
    costs = {name: TechniqueCost(name, variant=variant) for name in names}
    reviews = TechniqueTimes.objects.filter(
        attempt__second_go=False, attempt__review__in=TRUSTED, attempt__player__banned=False
    ).filter(attempt__game__variant=variant, attempt__relaxed=False)
    reviews = reviews.exclude(attempt__game__status=Game.Status.OFFLINE)
    for unaided_ms, helped in reviews.order_by("-pk").values_list("unaided_ms", "helped")[:SAMPLE]:
        for name in {*unaided_ms, *helped} & costs.keys():
            costs[name].attempts += 1
            costs[name].helped += name in helped
            costs[name].unaided_ms += unaided_ms.get(name, [])
    return list(costs.values())
