"""A game's link. It shows no digits: those come with the POST that starts the clock."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.links import public_link
from core.paging import page_number
from games.lookup import find_game
from games.models import LevelName
from leaderboards.keys import game_key
from leaderboards.standings import standings
from solves.models import Attempt, Seen


@require_safe
@never_cache
def share(request: HttpRequest, code: str) -> HttpResponse:
    game = find_game(code)
    player = current_player(request)
    attempts = (
        list(Attempt.objects.filter(player=player, game=game).order_by("pk")) if player else []
    )
    if playing := [attempt for attempt in attempts if attempt.is_open]:
        return redirect(playing[-1])
    context = {
        "game": game,
        "level": LevelName(game.level_id),
        "attempts": attempts,
        "seen": player and Seen.objects.filter(player=player, game=game).exists(),
        "standings": standings(game_key(game.pk), player, page_number(request)),
        "link": public_link(request, game.get_absolute_url()),
    }
    return render(request, "site/share.html", context)
