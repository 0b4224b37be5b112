"""The row of filters above a leaderboard: what it shows, and a link to each other choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from games.models import LevelName, Variant
from games.variants import levels_of
from leaderboards.keys import Period

Label = str | Promise


@dataclass(frozen=True)
class Filters:
    variant: Variant
    level: LevelName
    period: Period
    day: date
    is_daily: bool = False

    @property
    def is_running(self) -> bool:
        return self.period.end(self.day) >= timezone.localdate()

    @property
    def asked_day(self) -> date | None:
        """None for the period that is running, which needs no date in an address."""
        return None if self.is_running else self.day

    @property
    def query(self) -> QueryDict:
        """It names the level, so that it means the same table to everyone."""
        fields = {
            "level": self.level,
            "period": None if self.is_daily else self.period,
            "variant": None if self.variant == Variant.CLASSIC else self.variant,
            "date": self.asked_day,
        }
        return QueryDict(urlencode({key: value for key, value in fields.items() if value}))

    @property
    def url(self) -> str:
        return reverse("daily_leaderboard" if self.is_daily else "leaderboards", query=self.query)

    @property
    def period_label(self) -> str:
        if self.is_daily:
            return _("Daily puzzle")
        running = {
            Period.DAY: _("Today"),
            Period.WEEK: _("This week"),
            Period.MONTH: _("This month"),
        }
        # An earlier week is not “This week”.
        return (self.is_running and running.get(self.period)) or str(self.period.label)

    def pickers(self) -> list[tuple[Label, Sequence[tuple[Label, str]]]]:
        """For the variant, the level and the period: the current label, and each label and link."""
        variants = [(one.label, self._in_variant(one).url) for one in Variant]
        levels = [(one.label, replace(self, level=one).url) for one in levels_of(self.variant)]
        now = replace(self, day=timezone.localdate(), is_daily=False)
        periods = [replace(now, period=one) for one in Period]
        if self.variant == Variant.CLASSIC:
            periods.append(replace(now, period=Period.DAY, is_daily=True))
        return [
            (self.variant.label, variants),
            (self.level.label, levels),
            (self.period_label, [(one.period_label, one.url) for one in periods]),
        ]

    def _in_variant(self, variant: Variant) -> "Filters":
        """With its hardest level if it lacks this one. Only classic has dailies."""
        levels = levels_of(variant)
        level = self.level if self.level in levels else levels[-1]
        is_daily = self.is_daily and variant == Variant.CLASSIC
        return replace(self, variant=variant, level=level, is_daily=is_daily)
