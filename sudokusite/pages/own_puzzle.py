"""Typing or pasting a puzzle, to see its grade, play it and share it."""

import unicodedata
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, ensure_player
from core.addresses import network_of
from core.api import Text, read_body
from core.limits import OWN_PUZZLES
from core.links import public_link
from core.refusals import Refusal
from games.drawing import grid_rows
from games.engine.errors import BadPuzzle
from games.entering import enter_puzzle
from games.learn.words import technique_name
from games.lookup import find_game
from games.models import Game, LevelName
from games.problems import NotAPuzzle
from solves.models import Seen
from solves.play.seen import mark_seen
from sudokusite.api import GameSerializer, describe_game


class NotAvailable(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle cannot be played here yet. Try again another day.")


class PuzzleSerializer(serializers.Serializer[Any]):
    puzzle = Text(trim_whitespace=False, help_text="One puzzle, as 81 cells, nine rows or a link.")


class Games(APIView):
    @extend_schema(request=PuzzleSerializer, responses={201: GameSerializer})
    def post(self, request: Request) -> Response:
        """Grades and stores your own puzzle. Start it by sending its code as `own`."""
        game = _enter(request, read_body(PuzzleSerializer, request)["puzzle"])
        return Response(describe_game(request, game), status=201)


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest) -> HttpResponse:
    pasted = request.POST.get("puzzle", "")
    typed = (request.POST.getlist("cell") + [""] * 81)[:81]
    context: dict[str, Any] = {
        "pasted": pasted,
        "rows": [typed[at : at + 9] for at in range(0, 81, 9)],
    }
    if request.method != "POST":
        return render(request, "site/own_enter.html", context)
    try:
        game = _enter(request, pasted if pasted.strip() else "".join(map(_digit, typed)))
    except Refusal as refusal:
        context["error"] = str(refusal)
        return render(request, "site/own_enter.html", context, status=refusal.status)
    return redirect("own_game", game.code)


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
        "rows": grid_rows(game.puzzle),
        "link": public_link(request, game.get_absolute_url()),
    }
    return render(request, "site/own_game.html", context)


def _enter(request: HttpRequest | Request, text: str) -> Game:
    OWN_PUZZLES.count(network_of(request))
    game = enter_puzzle(text)
    mark_seen(ensure_player(request), [game.pk])
    if game.status == Game.Status.RESERVED:
        raise NotAvailable
    return game


def _digit(typed: str) -> str:
    digit = unicodedata.normalize("NFKC", typed).strip(" .") or "0"
    if len(digit) > 1 or digit not in "0123456789":
        raise NotAPuzzle(BadPuzzle("character", character=typed[:9]))
    return digit
