"""A puzzle that a player has entered: its grade, and the ways to play and share it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.links import public_link
from front.own_puzzle import address_of
from games.drawing import grid_rows
from games.engine.geometry import CLASSIC
from games.learn.names import technique_name
from games.lookup import find_game
from games.models import LevelName, Variant
from games.variants import RULES
from solves.challenges import kind_in_words
from solves.models import Seen


@require_safe
@never_cache
def own_game(request: HttpRequest, code: str) -> HttpResponse:
    game, player = find_game(code), current_player(request)
    if not (player and Seen.objects.filter(player=player, game=game).exists()):
        return redirect(game)
    context = {
        "game": game,
        "level": LevelName(game.level_id),
        "hardest": technique_name(game.hardest),
        "rows": grid_rows(game.puzzle, geometry=game.geometry),
        "kind": kind_in_words(game),
        "rule": RULES[Variant(game.variant)] if game.geometry != CLASSIC else "",
        "address": address_of([game.puzzle], game.geometry),
        "link": public_link(request, game.get_absolute_url()),
    }
    return render(request, "front/own_game.html", context)
