from collections import Counter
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
PERIOD_LABELS = {
    Period.DAY: _("Today"),
    Period.WEEK: _("This week"),
    Period.MONTH: _("This month"),
    Period.ALL: Period.ALL.label,
}
# So few that the page follows a player who moves up.
RECENT_GAMES = 20


@require_safe
def level_leaderboard(request: HttpRequest) -> HttpResponse:
    variant, period, day = asked_variant(request), period_of(request), day_of(request)
    if asked := request.GET.get("level"):
        level = find_level_of(variant, asked)
    else:
        variant, level = _usual_game(request, variant if request.GET.get("variant") else None)
    key = level_key(level, period, day, variant)
    return _show(request, "level", key, variant, level, period, day)


@require_safe
def daily_leaderboard(request: HttpRequest) -> HttpResponse:
    variant, day = asked_variant(request), day_of(request)
    require_classic_daily(variant)
    if asked := request.GET.get("level"):
        level = find_level_of(variant, asked)
    else:
        level = _solved_level(request, day) or _usual_game(request, variant)[1]
    return _show(request, "daily", key_of_daily(level, day), variant, level, Period.DAY, day)


def _usual_game(request: HttpRequest, only: Variant | None) -> tuple[Variant, LevelName]:
    """The commonest variant and level among the visitor's latest games, the latest on a tie."""
    if player := current_player(request):
        games = Attempt.objects.filter(player=player).order_by("-pk")
        recent = games.values_list("variant", "level")[:RECENT_GAMES]
        for (variant, level), _count in Counter(recent).most_common():
            # A puzzle that a player brings can be harder than any level of its variant.
            if only in (None, variant) and level in levels_of(variant):
                return Variant(variant), LevelName(level)
    return only or Variant.CLASSIC, LevelName.EASY


def _solved_level(request: HttpRequest, day: date) -> LevelName | None:
    """The hardest daily of that day that the visitor solved, if possible one that has a place."""
    player = current_player(request)
    if player is None:
        return None
    solves = Attempt.objects.solved().filter(player=player, daily_date=day)
    best = max(
        solves.select_related("game__daily"),
        key=lambda one: (
            one.counts and one.day == day,
            LevelName.values.index(one.game.daily.level_id),
        ),
        default=None,
    )
    return LevelName(best.game.daily.level_id) if best else None


def _variant_choices(level: LevelName) -> list[tuple[Variant, LevelName]]:
    """Each variant with this level, or with its hardest if it lacks this one."""
    return [(one, level if level in levels_of(one) else levels_of(one)[-1]) for one in Variant]


def _show(
    request: HttpRequest,
    kind: str,
    key: str,
    variant: Variant,
    level: LevelName,
    period: Period,
    day: date,
) -> HttpResponse:
    is_running = period.end(day) >= timezone.localdate()
    context = {
        "kind": kind,
        "level": level,
        "levels": levels_of(variant),
        # Classic goes without saying in a link.
        "variant": None if variant == Variant.CLASSIC else variant,
        "variant_label": variant.label,
        # The template calls it only when its cached filters have expired.
        "variants": lambda: _variant_choices(level),
        "period": period,
        "periods": PERIOD_LABELS.items(),
        # An earlier week is not “This week”.
        "period_label": PERIOD_LABELS[period] if is_running else period.label,
        "asked_day": day if request.GET.get("date") else None,
        "can_be_first": is_running,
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
