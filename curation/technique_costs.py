"""What each technique costs this site's players, beside what the score charges for it."""

import statistics
from dataclasses import dataclass, field

from games.engine.grader import STEP_COSTS
from games.engine.techniques import TECHNIQUES
from games.learn.words import technique_name
from ratings.models import TechniqueTimes
from solves.models import TRUSTED

# Of reviews, so that the page costs the same however long the site has run.
SAMPLE = 5000


@dataclass
class TechniqueCost:
    technique: str
    attempts: int = 0  # in which it came up
    helped: int = 0  # of those, how many needed help with it
    unaided_ms: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        return technique_name(self.technique)

    @property
    def price(self) -> int | None:
        """A single has no fixed price: the score charges for the search."""
        return STEP_COSTS.get(TECHNIQUES[self.technique].tier)

    @property
    def median_seconds(self) -> float | None:
        return statistics.median(self.unaided_ms) / 1000 if self.unaided_ms else None


def technique_costs() -> list[TechniqueCost]:
    """Easiest first. Whoever knew the answer, or may have, says nothing about a technique."""
    costs = {name: TechniqueCost(name) for name in TECHNIQUES}
    reviews = TechniqueTimes.objects.filter(
        attempt__second_go=False, attempt__review__in=TRUSTED, attempt__player__banned=False
    )
    for unaided_ms, helped in reviews.order_by("-pk").values_list("unaided_ms", "helped")[:SAMPLE]:
        for name in {*unaided_ms, *helped} & costs.keys():
            costs[name].attempts += 1
            costs[name].helped += name in helped
            costs[name].unaided_ms += unaided_ms.get(name, [])
    return list(costs.values())
