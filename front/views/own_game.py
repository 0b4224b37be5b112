"""A puzzle that a player has entered: its grade, and the ways to play and share it."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player
from core.links import public_link
from front.own_puzzle import address_of
from game_collections.access import code_in
from game_collections.editing import charge_for, create_collection
from game_collections.forms import WordsForm
from game_collections.models import MAX_TITLE_LENGTH, Collection
from games.drawing import grid_rows
from games.engine.geometry import CLASSIC
from games.learn.names import technique_name
from games.lookup import find_game
from games.models import LevelName, Variant
from games.variants import RULES
from solves.challenges import kind_in_words
from solves.models import Seen

COLLECTIONS_OFFERED = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_game(request: HttpRequest, code: str) -> HttpResponse:
    """A POST gives it a title, by making a collection of this one game."""
    game, player = find_game(code), current_player(request)
    if not (player and Seen.objects.filter(player=player, game=game).exists()):
        return redirect(game)
    sent = request.POST if request.method == "POST" else None
    offered = {name: request.GET.get(name, "")[:MAX_TITLE_LENGTH] for name in ("title", "author")}
    words = WordsForm(sent, initial=offered)
    if words.is_valid():
        charge_for(request, [game])
        return redirect(create_collection(player, words.cleaned_data, [game]))
    named = {name: text for name, text in offered.items() if text}
    own = Collection.objects.owned_by(player)
    context = {
        "game": game,
        "level": LevelName(game.level_id),
        "hardest": technique_name(game.hardest),
        "rows": grid_rows(game.puzzle, geometry=game.geometry),
        "kind": kind_in_words(game),
        "rule": RULES[Variant(game.variant)] if game.geometry != CLASSIC else "",
        "address": f"{address_of([game.puzzle], game.geometry)}&{urlencode(named)}".rstrip("&"),
        "link": public_link(request, game.get_absolute_url()),
        "words": words,
        "wanted": own.filter(code=code_in(request.GET.get("collection", ""))).first(),
        "holding": own.filter(items__game=game)[:COLLECTIONS_OFFERED],
        "others": own.exclude(items__game=game).order_by("-changed_at")[:COLLECTIONS_OFFERED],
    }
    return render(request, "front/own_game.html", context, status=200 if sent is None else 400)
