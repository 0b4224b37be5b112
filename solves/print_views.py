"""Games on paper. The POST that chooses them marks them as seen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.api import InvalidFields, Text, read_body
from core.links import public_link
from core.qr import qr_svg
from core.refusals import Forbidden, Invalid
from games.drawing import grid_rows
from games.lookup import MAX_LINK_LENGTH, find_game
from games.models import Game, LevelName
from solves.models import Seen
from solves.play.seen import mark_seen
from solves.play.start import deal_for_paper
from solves.starting import starter

SHEET_SIZES = (1, 2, 4, 6)


class PrintSerializer(s.Serializer[Any]):
    game = Text(required=False, max_length=MAX_LINK_LENGTH, help_text="A game’s code or link.")
    level = s.ChoiceField(
        LevelName.choices, required=False, help_text="Or unseen games of a level."
    )
    count = s.ChoiceField(SHEET_SIZES, default=1, help_text="How many, with `level`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("game" in attrs) == ("level" in attrs):
            raise s.ValidationError(_("Give exactly one of: %(names)s.") % {"names": "game, level"})
        return attrs


class PrintedGameSerializer(s.Serializer[Any]):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    url = s.CharField()


class SheetSerializer(s.Serializer[Any]):
    games = PrintedGameSerializer(many=True)


class Print(APIView):
    @extend_schema(request=PrintSerializer, responses=SheetSerializer)
    def post(self, request: Request) -> Response:
        """Puzzles to print. They are marked as seen, so a later start of one is unranked."""
        games = _choose(request, read_body(PrintSerializer, request))
        return Response({"games": [_describe(request, game) for game in games]})


@require_http_methods(["GET", "HEAD", "POST"])
def print_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        wish = PrintSerializer(data=request.POST.dict())
        if not wish.is_valid():
            raise InvalidFields(wish.errors)
        codes = ",".join(game.code for game in _choose(request, wish.validated_data))
        return redirect(f"{reverse('sheet')}?games={codes}")
    code = request.GET.get("game")
    context = {"game": code and find_game(code), "levels": LevelName.choices, "sizes": SHEET_SIZES}
    return render(request, "solves/print.html", context)


@require_safe
@never_cache
def sheet(request: HttpRequest) -> HttpResponse:
    codes = request.GET.get("games", "").split(",")
    if len(codes) not in SHEET_SIZES:
        raise Invalid("games", _("A sheet holds 1, 2, 4 or 6 games."))
    games, player = [find_game(code) for code in codes], current_player(request)
    if not player or Seen.objects.filter(player=player, game__in=games).count() < len(set(games)):
        raise Forbidden(_("This sheet is someone else’s. Make your own on the print page."))
    printed = [_describe(request, game) for game in games]
    for one in printed:
        one["label"] = LevelName(one["level"]).label
        one["rows"] = grid_rows(one["puzzle"])
        one["qr"] = qr_svg(one["url"], _("QR code for this game’s link"))
    return render(
        request, "solves/sheet.html", {"games": printed, "link": public_link(request, "/")}
    )


def _choose(request: HttpRequest | Request, wish: dict[str, Any]) -> list[Game]:
    if "level" in wish:
        player = starter(request, wish["count"])
        return [deal_for_paper(player, wish["level"]) for _game in range(wish["count"])]
    game = find_game(wish["game"])
    mark_seen(starter(request), [game.pk])
    return [game]


def _describe(request: HttpRequest | Request, game: Game) -> dict[str, Any]:
    url = public_link(request, game.get_absolute_url()).url
    return {"code": game.code, "level": game.level_id, "puzzle": game.puzzle, "url": url}
