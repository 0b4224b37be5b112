from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.paging import page_number
from games.lookup import find_level
from games.models import LevelName
from leaderboards.keys import Period, level_key
from leaderboards.query import period_of
from leaderboards.standings import standings


@require_safe
def level_leaderboard(request: HttpRequest) -> HttpResponse:
    level = find_level(request.GET.get("level") or LevelName.EASY)
    period = period_of(request)
    key = level_key(level, period, timezone.localdate())
    context = {
        "level": level,
        "levels": LevelName.choices,
        "period": period,
        "periods": Period.choices,
        "standings": standings(key, current_player(request), page_number(request)),
    }
    return render(request, "leaderboards/level.html", context)
