"""Where a player stands with today's dailies, and which level they usually play."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from accounts.models import Player
from games.models import LevelName, Variant
from solves.models import Attempt, Source, Status
from solves.streaks import OpenDaily, streak_record

# A habit is read from this many of the latest solves, so that it follows a player who moves up.
RECENT_SOLVES = 20
LEVELS = list(LevelName)


@dataclass(frozen=True)
class Today:
    """The defaults are a newcomer's."""

    day: date
    usual_level: LevelName = LevelName.EASY
    has_solved: bool = False
    streak: int = 0
    # The daily to offer. None while one is open, and once they have had their fill.
    offer: LevelName | None = LevelName.EASY
    solved: Attempt | None = None
    yesterdays: OpenDaily | None = None


def today_of(player: Player | None, day: date) -> Today:
    if player is None:
        return Today(day)
    own = Attempt.objects.filter(player=player)
    recent = list(
        own.solved().order_by("-pk").values_list("level", "variant", "source")[:RECENT_SOLVES]
    )
    usual = _usual_level(recent)
    dailies = list(own.filter(daily_date=day).order_by("pk"))
    solved = [one for one in dailies if one.status == Status.SOLVED and not one.second_go]
    record = streak_record(player)
    return Today(
        day,
        usual_level=usual,
        has_solved=bool(recent),
        streak=record.streak.current,
        offer=_daily_to_offer(usual, dailies, any_solved=bool(solved)),
        solved=solved[-1] if solved else None,
        yesterdays=record.open_daily,
    )


def _usual_level(recent: list[tuple[str, str, str]]) -> LevelName:
    """Dailies say most about the next daily, and variants nothing. A tie goes to the latest."""
    dailies = [level for level, _variant, source in recent if source == Source.DAILY]
    classics = [level for level, variant, _source in recent if variant == Variant.CLASSIC]
    counts = Counter(dailies or classics or [LevelName.EASY])
    return LevelName(counts.most_common(1)[0][0])


def _daily_to_offer(
    usual: LevelName, dailies: list[Attempt], *, any_solved: bool
) -> LevelName | None:
    if any(one.is_open for one in dailies):
        return None
    tried = {one.level_id for one in dailies}
    if usual in tried and any_solved:
        return None
    # After giving up, the nearest level can still keep the streak. The easier one comes first.
    untried = [level for level in LEVELS if level not in tried]
    return min(untried, key=lambda one: abs(LEVELS.index(one) - LEVELS.index(usual)), default=None)
