"""A player's figures by level."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from accounts.models import Player
from games.models import LevelName
from solves.models import TRUSTED, Attempt


@dataclass(frozen=True)
class LevelFigures:
    """Paused and helped solves count here too, but only a ranked one can be the best."""

    level: LevelName
    times: list[int]
    best_ms: int | None

    @property
    def solves(self) -> int:
        return len(self.times)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times)) if self.times else None


def figures_by_level(player: Player) -> dict[str, LevelFigures]:
    solves = Attempt.objects.solved().filter(player=player, review__in=TRUSTED)
    times: defaultdict[str, list[int]] = defaultdict(list)
    best: dict[str, int] = {}
    rows = solves.order_by("finished_at").values_list("level", "clock_ms", "unranked_reason")
    for level, elapsed_ms, unranked_reason in rows:
        times[level].append(elapsed_ms)
        if not unranked_reason:
            best[level] = min(elapsed_ms, best.get(level, elapsed_ms))
    return {level: LevelFigures(level, times[level], best.get(level)) for level in LevelName}
