"""The dashboard of a variant's levels, and the layout of its charts.

Across is in percent, so that text keeps its size on any screen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from core.sentences import filled_later
from curation.admin.base import admin_page
from curation.admin.proposals import find_change, proposal_view
from curation.dashboard import LEAST_COUNT, LevelFigures, Spread, dashboard, technique_costs
from curation.level_words import differences, step_sentence
from curation.models import RuleChange
from curation.rule_history import Period, from_json, last_days, under_rules
from games.engine.levels import RULES_OF
from games.models import Level, Variant
from games.stock import site_rules
from games.variants import asked_variant
from ratings.calibrate import VARIANT_PLAYERS, VARIANT_SOLVES
from ratings.level_steps import LARGEST_STEP, SMALLEST_STEP, Step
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
PERIODS = {
    "": _("Under today’s rules"),
    "30": _("Last 30 days"),
    "90": _("Last 90 days"),
    "all": pgettext_lazy("of the dashboard", "All time"),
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
            path(
                "proposal/", self.admin_site.admin_view(proposal_view), name="games_level_proposal"
            ),
            path("dashboard/", view, name="games_level_changelist"),
        ]

    def dashboard_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        variant = asked_variant(request)
        period, asked = request.GET.get("period", ""), request.GET.get("change")
        if period not in PERIODS:
            raise BadRequest(f"The period must be one of {', '.join(filter(None, PERIODS))}.")
        compared = find_change(variant, asked) if asked else None
        if compared:
            before, figures = (
                dashboard(variant, under_rules(variant, from_json(rules)))
                for rules in (compared.before, compared.after)
            )
            steps = zip(map(step_row, before.steps), map(step_row, figures.steps), strict=True)
            rows = [[then, now] for then, now in steps if then.step != now.step]
        else:
            figures = dashboard(variant, _period(period))
            rows = [[step_row(step)] for step in figures.steps]
        changes = RuleChange.objects.filter(variant=variant).reverse()
        context = {
            "steps": rows,
            "has_figures": any(row.interval for pair in rows for row in pair),
            "step_axis": STEP_AXIS,
            "periods": PERIODS.items(),
            "period": None if compared else period,
            "compared": compared,
            "changes": [
                (one, differences(from_json(one.before), from_json(one.after))) for one in changes
            ],
            "is_edited": site_rules(variant) != RULES_OF[variant],
            "least": LEAST_COUNT,
            "variant": variant,
            "variants": list(Variant),
            "is_guess": load_statistics(variant).is_guess,
            "needs": {"solves": VARIANT_SOLVES, "players": VARIANT_PLAYERS},
            "dashboard": figures,
            "times": time_chart(figures.levels),
            "votes": [(level, vote_shares(level)) for level in figures.levels],
            "costs": [cost for cost in technique_costs(variant) if cost.attempts],
            "most_stock": max(level.stock for level in figures.levels),
        }
        return admin_page(request, "curation/dashboard.html", gettext("Level dashboard"), **context)


def _period(name: str) -> Period | None:
    if name == "all":
        return Period()
    return last_days(int(name)) if name else None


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

    def place(self, time: float) -> float:
        within = min(max(time, self.least), self.most)
        return round(100 * log(within / self.least) / log(self.most / self.least), 2)

    def span(self, start: float, end: float) -> Span:
        return Span(self.place(start), round(self.place(end) - self.place(start), 2))

    @property
    def ticks(self) -> list[tuple[float, str]]:
        shown = [time for time in TICKS if self.least < time < self.most]
        return [(self.place(time), str(TICKS[time])) for time in shown]


_RATIOS = Axis(0.6, 4)
STEP_AXIS = {
    "fine": _RATIOS.span(SMALLEST_STEP, LARGEST_STEP),
    "ticks": [(_RATIOS.place(one), f"{one}×") for one in (1, SMALLEST_STEP, LARGEST_STEP)],
}


class StepRow(NamedTuple):
    step: Step
    sentence: str
    interval: Span | None = None
    ratio: float = 0


def step_row(step: Step) -> StepRow:
    if step.interval is None:
        return StepRow(step, step_sentence(step))
    low, ratio, high = step.interval
    return StepRow(step, step_sentence(step), _RATIOS.span(low, high), _RATIOS.place(ratio))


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
