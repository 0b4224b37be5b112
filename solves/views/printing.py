"""The pages for games on paper."""

from typing import Any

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
from games.lookup import find_game
from games.variants import find_variant, kind_label, levels_of
from solves.printing import (
    MAX_PAGES,
    MAX_TITLE_LENGTH,
    SHEET_SIZES,
    choose_games,
    mark_printed,
    printed_games,
    sheet_path,
)
from solves.serializers.printing import PrintSerializer
from solves.worksheet import key_pages, puzzle_pages

CHECKBOXES = ("name_line", "answers")
FIELDS = ("game", "variant", "level", "count", "pages", "title", *CHECKBOXES)
FIRST_WISH = {"count": "4", "pages": "1"}


@require_http_methods(["GET", "HEAD", "POST"])
def print_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        asked = {name: request.GET[name] for name in FIELDS if name in request.GET}
        return _form(request, FIRST_WISH | asked)
    sent = {**request.POST.dict(), **{name: name in request.POST for name in CHECKBOXES}}
    params = PrintSerializer(data=sent)
    if not params.is_valid():
        return _form(request, sent, InvalidFields(params.errors))
    try:
        games = choose_games(request, params.validated_data)
    except TooManyRequests as refusal:
        response = _form(request, sent, refusal)
        response["Retry-After"] = refusal.seconds
        return response
    return redirect(sheet_path(games, params.validated_data))


def _form(
    request: HttpRequest, sent: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    """A refused form comes back with its cause, and with what was typed."""
    game = find_game(sent["game"]) if sent.get("game") else None
    variant = find_variant(game.variant if game else sent.get("variant"))
    context = {
        "game": game,
        "label": game and kind_label(game.variant, game.level_id),
        "variant": variant,
        "levels": levels_of(variant),
        "sizes": [str(size) for size in SHEET_SIZES],
        "limits": {"pages": MAX_PAGES, "title": MAX_TITLE_LENGTH},
        "sent": sent,
        "error": str(refusal or ""),
    }
    return render(request, "solves/print.html", context, status=refusal.status if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet(request: HttpRequest) -> HttpResponse:
    """A POST adds the answer keys."""
    codes, title = request.GET.get("games", "").split(","), request.GET.get("title", "")
    count = request.GET.get("count", str(len(codes)))
    if count not in map(str, SHEET_SIZES):
        raise Invalid("games", _("A sheet holds 1, 2, 4 or 6 games."))
    if len(codes) > int(count) * MAX_PAGES:
        raise Invalid("games", _("A worksheet has at most %(most)s pages."), most=MAX_PAGES)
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
    return render(request, "solves/sheet.html", context)
