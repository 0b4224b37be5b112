from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.paging import page_number
from games.dailies import first_day
from games.models import LevelName, Variant
from games.variants import asked_variant, find_level_of, levels_of, require_classic_daily
from leaderboards.keys import Period, day_of, key_of_daily, level_key, period_of
from leaderboards.standings import standings
from solves.models import Attempt

# Each leads to the period that is running, and none can be mistaken for the daily's table.
PERIOD_TABS = [
    (Period.DAY, _("Today")),
    (Period.WEEK, _("This week")),
    (Period.MONTH, _("This month")),
    (Period.ALL, Period.ALL.label),
]


@require_safe
def level_leaderboard(request: HttpRequest) -> HttpResponse:
    level, period, day = _level_of(request), period_of(request), day_of(request)
    key = level_key(level, period, day, asked_variant(request))
    return _show(request, "level", key, level, period, day)


@require_safe
def daily_leaderboard(request: HttpRequest) -> HttpResponse:
    require_classic_daily(asked_variant(request))
    day = day_of(request)
    level = _level_of(request) if request.GET.get("level") else _solved_level(request, day)
    return _show(request, "daily", key_of_daily(level, day), level, Period.DAY, day)


def _level_of(request: HttpRequest) -> LevelName:
    return find_level_of(asked_variant(request), request.GET.get("level") or LevelName.EASY)


def _solved_level(request: HttpRequest, day: date) -> LevelName:
    """The hardest daily of that day that the visitor solved, if possible one that has a place."""
    player = current_player(request)
    if player is None:
        return LevelName.EASY
    solves = Attempt.objects.solved().filter(player=player, daily_date=day)
    best = max(
        solves.select_related("game__daily"),
        key=lambda one: (
            one.counts and one.day == day,
            LevelName.values.index(one.game.daily.level_id),
        ),
        default=None,
    )
    return LevelName(best.game.daily.level_id) if best else LevelName.EASY


def _variant_tabs(level: LevelName) -> list[tuple[Variant, LevelName]]:
    """Each variant with this level, or with its hardest if it lacks this one."""
    return [(one, level if level in levels_of(one) else levels_of(one)[-1]) for one in Variant]


def _show(
    request: HttpRequest, kind: str, key: str, level: LevelName, period: Period, day: date
) -> HttpResponse:
    variant = asked_variant(request)
    context = {
        "kind": kind,
        "level": level,
        "levels": [(one.value, one.label) for one in levels_of(variant)],
        # Classic goes without saying in a link.
        "variant": "" if variant == Variant.CLASSIC else variant,
        # The template calls it only when its cached tabs have expired.
        "variant_tabs": lambda: _variant_tabs(level),
        "period": period,
        "periods": PERIOD_TABS,
        "asked_day": day if request.GET.get("date") else None,
        "can_be_first": period.end(day) >= timezone.localdate(),
        "standings": standings(key, current_player(request), page_number(request)),
    }
    if period != Period.ALL:
        first, last = period.start(day), period.end(day)
        context |= {
            "first": first,
            "last": last,
            "earlier": str(first - timedelta(days=1)) if first > first_day() else None,
            "later": str(last + timedelta(days=1)) if last < timezone.localdate() else None,
        }
    return render(request, "leaderboards/page.html", context)
