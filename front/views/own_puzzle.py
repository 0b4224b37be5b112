"""Typing or pasting a puzzle, to see its grade, play it and share it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import current_player
from core.addresses import network_of
from core.limits import OWN_PUZZLES
from core.links import public_link
from core.refusals import Refusal
from front.own_form import OwnForm
from front.own_games import store_own_game
from games.drawing import grid_rows
from games.engine.grid import ROWS
from games.engine.typos import clashing_cells, suspect_cells
from games.learn.words import technique_name
from games.lookup import find_game
from games.models import LevelName
from solves.models import Seen

MAYBE_A_TYPO = {"clash", "no_solution", "many_solutions"}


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
        game = store_own_game(request, puzzle)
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
        request, "front/own_enter.html", context, status=refusal.status if refusal else 200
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
    return render(request, "front/own_game.html", context)
