"""Typing or pasting a puzzle, to see its grade, play it and share it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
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
from games.engine.grid import ROWS
from games.engine.typos import clashing_cells, suspect_cells
from games.entering import enter_puzzle
from games.learn.words import technique_name
from games.lookup import find_game
from games.models import Game, LevelName
from solves.models import Seen
from solves.play.seen import mark_seen
from sudokusite.api import GameSerializer, describe_game
from sudokusite.pages.own_form import OwnForm

MAYBE_A_TYPO = {"clash", "no_solution", "many_solutions"}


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
        text = read_body(PuzzleSerializer, request)["puzzle"]
        OWN_PUZZLES.count(network_of(request))
        game = _store(request, text)
        return Response(describe_game(request, game), status=201)


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show_form(request, OwnForm.from_link(request.GET))
    form = OwnForm.from_post(request.POST)
    try:
        OWN_PUZZLES.count(network_of(request))
        puzzle = form.take_puzzle()
        if "preview" in request.POST:
            return JsonResponse({"cells": form.cells, "clashes": clashing_cells(puzzle)})
        game = _store(request, puzzle)
    except Refusal as refusal:
        return _show_form(request, form, refusal)
    return redirect("own_game", game.code)


def _show_form(request: HttpRequest, form: OwnForm, refusal: Refusal | None = None) -> HttpResponse:
    digits = form.digits
    clashes = clashing_cells(digits)
    suspects = suspect_cells(digits) if refusal and refusal.code in MAYBE_A_TYPO else []
    cells = [
        {"typed": typed, "clashes": cell in clashes, "is_suspect": cell in suspects}
        for cell, typed in enumerate(form.cells)
    ]
    context = {
        "error": refusal,
        "pasted": form.pasted,
        "digits": digits,
        "rows": [[cells[cell] for cell in row] for row in ROWS],
        "suspects": [(cell // 9 + 1, cell % 9 + 1) for cell in suspects],
        "return_to": f"{request.path}?digits={digits}",
    }
    return render(
        request, "site/own_enter.html", context, status=refusal.status if refusal else 200
    )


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


def _store(request: HttpRequest | Request, text: str) -> Game:
    game = enter_puzzle(text)
    mark_seen(ensure_player(request), [game.pk])
    if game.is_secret:
        raise NotAvailable
    return game
