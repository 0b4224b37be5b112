"""The front page: one tap to a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.prepared import Prepared, Slot
from games.models import LevelName
from games.views.classic import classic_script
from ratings.players import expected_by_level
from solves.models import Attempt, Source
from solves.play.clock import report_times

OPEN_GAMES_SHOWN = 12
_PLAYING = Prepared(
    lambda: (
        Attempt.objects.open()
        .filter(player=Slot("player"))
        .select_related("game")
        .order_by("-active_at")
    )
)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    attempts = _PLAYING.rows(player=player.pk) if player else []
    resumable = {attempt.level_id for attempt in attempts if attempt.source == Source.DEALT}
    expected = expected_by_level(player)
    levels = [
        {"name": name, "label": label, "expected_ms": expected[name], "resumes": name in resumable}
        for name, label in LevelName.choices
    ]
    shown = report_times(attempts[:OPEN_GAMES_SHOWN])
    context = {"levels": levels, "attempts": shown, "player": player}
    return render(request, "front/home.html", context)


@require_safe
def classic(request: HttpRequest) -> HttpResponse:
    return classic_script(request) if request.META.get("QUERY_STRING") else home(request)
