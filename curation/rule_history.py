"""Keeps each change of rules, and tells which play was under which rules."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from curation.models import RuleChange
from games.engine.levels import LevelRules, Tier
from games.stock import site_rules

Rules = tuple[LevelRules, ...]


def as_json(rules: Rules) -> list[dict[str, Any]]:
    return [asdict(level) for level in rules]


def from_json(stored: Sequence[dict[str, Any]]) -> Rules:
    return tuple(LevelRules(**{**level, "tier": Tier(level["tier"])}) for level in stored)


def keep_change(variant: str, before: Rules, after: Rules) -> None:
    if before != after:
        RuleChange.objects.create(variant=variant, before=as_json(before), after=as_json(after))


class Gap(NamedTuple):
    """A time that a period leaves out, for one level or for all."""

    level: str | None
    start: datetime | None
    end: datetime | None


@dataclass(frozen=True)
class Period:
    gaps: Sequence[Gap] = ()
    # Whether a play counts for the level that its game had then, and not the one that it has now.
    as_played: bool = False

    def holds(self, level_field: str, time_field: str) -> Q:
        names = (level_field, f"{time_field}__gte", f"{time_field}__lt")
        outside = Q()
        for gap in self.gaps:
            outside |= Q(**{name: value for name, value in zip(names, gap, strict=True) if value})
        return ~outside


def last_days(days: int) -> Period:
    return Period([Gap(None, None, timezone.now() - timedelta(days=days))])


def under_rules(variant: str, rules: Rules | None = None) -> Period:
    """For each level, all the time in which it was what these rules, or today's, make it."""
    now, changes = site_rules(variant), list(RuleChange.objects.filter(variant=variant))
    rules = rules or now
    ends = [*(change.made_at for change in changes), None]
    in_force = [*(from_json(change.before) for change in changes), now]
    spans = list(zip([None, *ends], ends, in_force, strict=False))
    gaps = []
    for at, level in enumerate(rules):
        same = [
            (start, end, _what_makes(then, at) == _what_makes(rules, at))
            for start, end, then in spans
        ]
        for is_same, run in groupby(same, key=lambda span: span[2]):
            if not is_same:
                others = list(run)
                gaps.append(Gap(level.name, others[0][0], others[-1][1]))
    return Period(gaps, as_played=rules != now)


def _what_makes(rules: Rules, at: int) -> object:
    """A level has only the puzzles that those below it leave."""
    return rules[at], [(lower.tier, lower.ceiling) for lower in rules[:at]]
