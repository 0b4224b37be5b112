"""The front page: one tap to a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from front.level_buttons import level_buttons, open_attempts
from games.models import Variant
from games.views.classic import classic_script
from solves.play.clock import report_times

OPEN_GAMES_SHOWN = 12


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    attempts = open_attempts(player)
    levels = level_buttons(player, attempts, Variant.CLASSIC)
    shown = report_times(attempts[:OPEN_GAMES_SHOWN])
    context = {"levels": levels, "attempts": shown, "player": player}
    return render(request, "front/home.html", context)


@require_safe
def classic(request: HttpRequest) -> HttpResponse:
    return classic_script(request) if request.META.get("QUERY_STRING") else home(request)
