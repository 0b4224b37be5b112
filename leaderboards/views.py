from collections import Counter
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.paging import page_number
from games.dailies import first_day
from games.models import LevelName, Variant
from games.variants import asked_variant, find_level_of, levels_of, require_classic_daily
from leaderboards.filters import Filters
from leaderboards.keys import Period, day_of, key_of_daily, level_key, period_of
from leaderboards.standings import standings
from solves.models import Attempt

# So few that the page follows a player who moves up.
RECENT_GAMES = 20


@require_safe
def level_leaderboard(request: HttpRequest) -> HttpResponse:
    variant, period, day = asked_variant(request), period_of(request), day_of(request)
    if asked := request.GET.get("level"):
        level = find_level_of(variant, asked)
    else:
        variant, level = _usual_game(request, variant if request.GET.get("variant") else None)
    shown = Filters(variant, level, period, day)
    return _show(request, level_key(level, period, day, variant), shown)


@require_safe
def daily_leaderboard(request: HttpRequest) -> HttpResponse:
    variant, day = asked_variant(request), day_of(request)
    require_classic_daily(variant)
    if asked := request.GET.get("level"):
        level = find_level_of(variant, asked)
    else:
        level = _solved_level(request, day) or _usual_game(request, variant)[1]
    shown = Filters(variant, level, Period.DAY, day, is_daily=True)
    return _show(request, key_of_daily(level, day), shown)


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


def _show(request: HttpRequest, key: str, shown: Filters) -> HttpResponse:
    context: dict[str, object] = {
        "shown": shown,
        # The names that a table's parts read.
        "variant": None if shown.variant == Variant.CLASSIC else shown.variant,
        "period": shown.period,
        "asked_day": shown.asked_day,
        "can_be_first": shown.is_running,
        "standings": standings(key, current_player(request), page_number(request)),
    }
    if shown.period != Period.ALL:
        first, last = shown.period.start(shown.day), shown.period.end(shown.day)
        context |= {
            "first": first,
            "last": last,
            "earlier": str(first - timedelta(days=1)) if first > first_day() else None,
            "later": str(last + timedelta(days=1)) if last < timezone.localdate() else None,
        }
    return render(request, "leaderboards/page.html", context)
