"""Typing or pasting a puzzle, to see its grade, play it and share it."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.players import current_player
from core.gate import take_turn
from core.refusals import Refusal
from front.own_puzzle import OwnForm, address_of, store_own_game
from games.engine.geometry import CLASSIC, FIXED, Geometry
from games.engine.typos import Typos, clashing_cells, find_typos
from games.models import Variant
from games.variants import RULES, shape_of
from solves.copies import CountsAsHelp, assess_entered

MAYBE_A_TYPO = {"clash", "no_solution", "many_solutions"}


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show_form(request, OwnForm.from_link(request.GET))
    form = OwnForm.from_post(request.POST)
    try:
        take_turn()
        as_help = "as_help" in request.POST
        entry = form.take_puzzle(partial(assess_entered, current_player(request), as_help=as_help))
        if "preview" in request.POST:
            return _preview(form)
        game = store_own_game(request, entry, as_help=as_help)
    except Refusal as refusal:
        return _show_form(request, form, refusal)
    return redirect("own_game", game.code)


def _shape(geometry: Geometry) -> dict[str, Any]:
    """What the page's script needs to draw the grid, and to send it back."""
    rule = str(RULES[Variant(geometry.variant)])
    return shape_of(geometry) | {"layout": geometry.layout, "rule": rule}


def _preview(form: OwnForm) -> JsonResponse:
    reply: dict[str, Any] = {
        "cells": form.cells,
        "clashes": clashing_cells(form.digits, form.geometry),
    }
    if form.geometry != CLASSIC:
        reply["shape"] = _shape(form.geometry)
    return JsonResponse(reply)


def _place(cell: int, geometry: Geometry) -> tuple[int, int]:
    return cell // geometry.size + 1, cell % geometry.size + 1


def _show_form(request: HttpRequest, form: OwnForm, refusal: Refusal | None = None) -> HttpResponse:
    digits, geometry = form.digits, form.geometry
    clashes = clashing_cells(digits, geometry)
    may_be_typo = refusal and refusal.code in MAYBE_A_TYPO
    typos = find_typos(digits, geometry) if may_be_typo else Typos()
    cells = [
        {"typed": typed, "clashes": cell in clashes, "is_suspect": cell in typos.cells}
        for cell, typed in enumerate(form.cells)
    ]
    context = {
        "error": refusal,
        "pasted": form.pasted,
        "digits": digits,
        "rows": [[cells[cell] for cell in row] for row in geometry.rows],
        "shifts": [[_place(cell, geometry) for cell in shift] for shift in typos.shifts],
        "changes": [_place(cell, geometry) for cell in typos.changes],
        "open_attempt": refusal.attempt if isinstance(refusal, CountsAsHelp) else None,
        "kept": form.grids[:-1],
        "return_to": f"{request.path}?{address_of(form.grids, geometry)}",
        "shape": _shape(geometry),
        "shapes": {"shown": _shape(geometry), "classic": _shape(CLASSIC)},
        "variants": [(Variant(name), address_of(form.grids, FIXED[name])) for name in FIXED],
    }
    return render(
        request, "front/own_enter.html", context, status=refusal.status if refusal else 200
    )
