"""The dashboard of a variant's levels, and the layout of its charts.

Across is in percent, so that text keeps its size on any screen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from core.sentences import filled_later
from curation.admin.base import (
    admin_page,
)
from curation.dashboard import LevelFigures, Spread, dashboard, technique_costs
from games.models import Level, Variant
from games.variants import asked_variant
from ratings.calibrate import VARIANT_PLAYERS, VARIANT_SOLVES
from ratings.models import Verdict
from ratings.store import load_statistics

SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000
_SECONDS, _MINUTES, _HOURS = _("%(number)s s"), _("%(number)s min"), _("%(number)s h")
TICKS = {
    number * unit: filled_later(label, number=number)
    for unit, label, numbers in (
        (SECOND, _SECONDS, (1, 3, 10, 30)),
        (MINUTE, _MINUTES, (1, 2, 5, 10, 20)),
        (HOUR, _HOURS, (1, 3, 10)),
    )
    for number in numbers
}
BINS = 40
BAR_HEIGHT = 34  # pixels; times.html draws the box under the bars


@admin.register(Level)
class DashboardAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The five levels never change, so the dashboard stands in the place of their list."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_view_permission(request)}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.dashboard_view)
        rules = RedirectView.as_view(pattern_name="admin:games_variantlevel_changelist")
        return [
            path("", self.admin_site.admin_view(rules)),
            path("dashboard/", view, name="games_level_changelist"),
        ]

    def dashboard_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        variant = asked_variant(request)
        figures = dashboard(variant)
        context = {
            "variant": variant,
            "variants": list(Variant),
            "is_guess": load_statistics(variant).is_guess,
            "needs": {"solves": VARIANT_SOLVES, "players": VARIANT_PLAYERS},
            "dashboard": figures,
            "times": time_chart(figures.levels),
            "votes": [(level, vote_shares(level)) for level in figures.levels],
            "costs": technique_costs(variant),
            "most_stock": max(level.stock for level in figures.levels),
        }
        return admin_page(request, "curation/dashboard.html", gettext("Level dashboard"), **context)


class Span(NamedTuple):
    x: float
    width: float


class Bar(NamedTuple):
    x: float
    width: float
    y: int
    height: int


@dataclass(frozen=True)
class Axis:
    """Log time, on which twice as long is the same distance everywhere."""

    least: float
    most: float

    def place(self, time: int) -> float:
        within = min(max(time, self.least), self.most)
        return round(100 * log(within / self.least) / log(self.most / self.least), 2)

    def span(self, start: int, end: int) -> Span:
        return Span(self.place(start), round(self.place(end) - self.place(start), 2))

    @property
    def ticks(self) -> list[tuple[float, str]]:
        shown = [time for time in TICKS if self.least < time < self.most]
        return [(self.place(time), str(TICKS[time])) for time in shown]


class TimeRow(NamedTuple):
    figures: LevelFigures
    bars: list[Bar]
    whiskers: Span
    box: Span
    median: float


class TimeChart(NamedTuple):
    axis: Axis
    rows: list[TimeRow]


class VoteShare(NamedTuple):
    verdict: Verdict
    votes: int
    span: Span


def time_chart(levels: Sequence[LevelFigures]) -> TimeChart | None:
    """Every level that has times, on one axis."""
    timed = [(level, spread) for level in levels if (spread := level.spread)]
    if not timed:
        return None
    fast = max(min(spread.fast for _level, spread in timed), SECOND)
    slow = max(*(spread.slow for _level, spread in timed), fast)
    axis = Axis(fast / 2, slow * 2)
    return TimeChart(axis, [_time_row(level, spread, axis) for level, spread in timed])


def vote_shares(level: LevelFigures) -> list[VoteShare]:
    """One stacked bar, from too easy to too hard."""
    shares = []
    x = 0.0
    for verdict in Verdict:
        width = 100 * level.votes[verdict] / (level.votes.total() or 1)
        shares.append(VoteShare(verdict, level.votes[verdict], Span(round(x, 2), round(width, 2))))
        x += width
    return shares


def _time_row(level: LevelFigures, spread: Spread, axis: Axis) -> TimeRow:
    return TimeRow(
        level,
        _histogram(level.times, axis),
        axis.span(spread.fast, spread.slow),
        axis.span(spread.lower, spread.upper),
        axis.place(spread.median),
    )


def _histogram(times: list[int], axis: Axis) -> list[Bar]:
    """Each level's tallest bar has the full height, so a little-played level shows as clearly."""
    width = 100 / BINS
    counts = Counter(axis.place(time) // width for time in times if axis.least < time < axis.most)
    tallest = max(counts.values(), default=1)
    heights = {at: max(1, round(BAR_HEIGHT * count / tallest)) for at, count in counts.items()}
    return [Bar(at * width, width, BAR_HEIGHT - high, high) for at, high in sorted(heights.items())]
