"""Starting a game from a page, and the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player, ensure_player
from games.lookup import find_game, find_level
from solves.play.access import own_attempt
from solves.play.start import deal, start_game
from solves.state import describe


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if "game" in request.POST:
        game = find_game(request.POST["game"])
        attempt, _ = start_game(ensure_player(request), game)
    else:
        level = find_level(request.POST.get("level", ""))
        attempt, _ = deal(ensure_player(request), level)
    return redirect(attempt)


@require_safe
@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if not attempt.is_open:
        return redirect(attempt)
    return render(request, "solves/play.html", {"attempt": attempt, "state": describe(attempt)})
