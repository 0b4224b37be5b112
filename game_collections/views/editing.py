"""The pages on which a collection is made, filled, edited and deleted."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player, ensure_player, require_player
from core.refusals import Refusal
from game_collections import editing
from game_collections.access import own_collection
from game_collections.forms import FillingForm, WordsForm
from game_collections.models import Collection
from game_collections.playing import progress_of
from games.lookup import read_code
from games.models import Game
from solves.play.access import recent_attempts

RECENT_GAMES = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def fill(request: HttpRequest, code: str = "") -> HttpResponse:
    """Adds games to a collection, or makes a new one of them."""
    player = current_player(request)
    collection = own_collection(player, code) if code else None
    held = collection.games() if collection else []
    sent = request.POST if request.method == "POST" else None
    words, filling, refusal = WordsForm(sent), FillingForm(sent), None
    if filling.is_valid() and (collection or words.is_valid()):
        try:
            return _take(request, collection, words, filling.games(request, held))
        except Refusal as error:
            refusal = error
    recent = recent_attempts(player, RECENT_GAMES) if player else []
    context = {
        "collection": collection,
        "words": words,
        "filling": filling,
        "recent": [attempt for attempt in recent if attempt.game not in held],
        "ticked": request.POST.getlist("game"),
        "error": refusal,
    }
    status = refusal.status if refusal else 200 if sent is None else 400
    return render(request, "collections/fill.html", context, status=status)


def _take(
    request: HttpRequest, collection: Collection | None, words: WordsForm, games: list[Game]
) -> HttpResponse:
    """Whoever goes on to a photo or to typing keeps all that they had filled in."""
    if not games and "bring" not in request.POST:
        raise editing.NothingChosen
    if games:
        editing.charge_for(request, games)
        owner = ensure_player(request)
        if collection:
            editing.edit(owner, collection, {}, add=games)
        collection = collection or editing.create_collection(owner, words.cleaned_data, games)
    if collection and "bring" not in request.POST:
        return redirect(collection)
    query = (
        {"collection": collection.code} if collection else {"title": words.cleaned_data["title"]}
    )
    return redirect(reverse("own", query=query))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest, code: str) -> HttpResponse:
    """Every button saves the words too, so that none that were typed are lost."""
    player = current_player(request)
    collection = own_collection(player, code)
    sent = request.POST if request.method == "POST" else None
    initial = {name: getattr(collection, name) for name in editing.LIMITS}
    words, refusal = WordsForm(sent, initial=initial), None
    if words.is_valid():
        remove, move_up = (read_code(request.POST.get(name, "")) for name in ("remove", "move_up"))
        try:
            owner = require_player(request)
            editing.edit(owner, collection, words.changes, remove=remove, move_up=move_up)
        except editing.NoGames as error:
            refusal = error
        else:
            if "add" in request.POST:
                return redirect("fill_collection", code)
            place = f"at-{move_up}" if move_up else remove and "puzzles"
            return redirect(f"{request.path}#{place}" if place else collection)
    context = {
        "collection": collection,
        "words": words,
        "rows": progress_of(None, collection),
        "error": refusal,
    }
    return render(request, "collections/edit.html", context, status=200 if sent is None else 400)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, code: str) -> HttpResponse:
    collection = own_collection(current_player(request), code)
    if request.method != "POST":
        return render(request, "collections/delete.html", {"collection": collection})
    editing.delete_collection(require_player(request), collection)
    messages.success(request, _("The collection is deleted."))
    return redirect("my_puzzles")
