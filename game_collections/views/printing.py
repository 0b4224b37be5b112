"""The form for a worksheet, and the sheet."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player, require_player
from core.api import InvalidFields
from core.gate import take_turn
from core.links import public_link
from core.refusals import Invalid, Refusal, TooManyRequests
from game_collections.access import find_collection
from game_collections.models import MAX_TITLE_LENGTH
from game_collections.printing import (
    MAX_PAGES,
    SHEET_SIZES,
    check_pages,
    choose_games,
    key_pages,
    mark_printed,
    printed_games,
    puzzle_pages,
    sheet_path,
)
from game_collections.serializers import PrintSerializer
from games.lookup import find_game
from games.variants import find_variant, kind_label, levels_of

CHECKBOXES = ("name_line", "answers")
FIELDS = ("game", "collection", "variant", "level", "count", "pages", "title", *CHECKBOXES)
USUAL_SIZE = 4


@require_http_methods(["GET", "HEAD", "POST"])
def print_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        asked = {name: request.GET[name] for name in FIELDS if name in request.GET}
        return _form(request, asked)
    sent = {**request.POST.dict(), **{name: name in request.POST for name in CHECKBOXES}}
    params = PrintSerializer(data=sent)
    if not params.is_valid():
        return _form(request, sent, InvalidFields(params.errors))
    try:
        games, _collection = choose_games(request, params.validated_data)
    except TooManyRequests as refusal:
        response = _form(request, sent, refusal)
        response["Retry-After"] = refusal.seconds
        return response
    if "level" in sent:
        messages.info(request, _("This sheet is kept in “My puzzles”, so you can print it again."))
    return redirect(sheet_path(games, params.validated_data))


def _form(
    request: HttpRequest, sent: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    """A refused form comes back with its cause, and with what was typed."""
    game = find_game(sent["game"]) if sent.get("game") else None
    variant = find_variant(game.variant if game else sent.get("variant"))
    collection = find_collection(sent["collection"]) if sent.get("collection") else None
    sizes, usual = list(SHEET_SIZES), {"count": str(USUAL_SIZE), "pages": "1"}
    if collection:
        count = collection.items.count()
        sizes = [size for size in sizes if size * MAX_PAGES >= count]
        fitting = next(size for size in sizes if size >= min(count, USUAL_SIZE))
        usual = {"count": str(fitting), "title": collection.words["title"]}
    context = {
        "collection": collection,
        "game": game,
        "label": game and kind_label(game.variant, game.level_id),
        "variant": variant,
        "levels": levels_of(variant),
        "sizes": [str(size) for size in sizes],
        "limits": {"pages": MAX_PAGES, "title": MAX_TITLE_LENGTH},
        "sent": usual | sent,
        "error": str(refusal or ""),
    }
    return render(
        request, "collections/print.html", context, status=refusal.status if refusal else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet(request: HttpRequest) -> HttpResponse:
    """A POST adds the answer keys."""
    codes, title = request.GET.get("games", "").split(","), request.GET.get("title", "")
    count = request.GET.get("count", str(len(codes)))
    if count not in map(str, SHEET_SIZES):
        raise Invalid("games", _("A sheet holds 1, 2, 4 or 6 games."))
    check_pages(len(codes), int(count))
    if len(title) > MAX_TITLE_LENGTH:
        raise Invalid("title", _("A title has at most %(most)s characters."), most=MAX_TITLE_LENGTH)
    answers = request.GET.get("answers") == "1"
    take_turn()
    if request.method == "POST":
        games = printed_games(current_player(request), codes, answers=False)
        mark_printed(require_player(request), games, answers=True)
        return redirect(reverse("sheet", query=request.GET.dict() | {"answers": "1"}))
    games = printed_games(current_player(request), codes, answers=answers)
    context = {
        "pages": puzzle_pages(request, games, int(count)) + (key_pages(games) if answers else []),
        "title": title,
        "answers": answers,
        "name_line": request.GET.get("name_line") == "1",
        "numbered": len(games) > 1,
        "link": public_link(request, "/"),
    }
    return render(request, "collections/sheet.html", context)
