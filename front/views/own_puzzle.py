"""Typing, pasting or photographing a puzzle, to see its grade, play it and share it."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from core.gate import take_turn
from core.refusals import Refusal
from front.own_puzzle import OwnForm, address_of
from front.photos import MAX_BYTES, PictureTooLarge
from game_collections.access import code_in
from games.drawing import grid_rows
from games.engine.geometry import FIXED, Geometry
from games.engine.typos import Typos, find_typos
from games.models import Variant
from games.variants import RULES, shape_of
from solves.bringing import store_own_game
from solves.copies import CountsAsHelp

MAYBE_A_TYPO = {"clash", "no_solution", "many_solutions"}


@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest) -> HttpResponse:
    """The page's script asks for JSON, since a new page would lose the picture beside the grid."""
    if request.method != "POST":
        return _page(request, OwnForm.read(request.GET))
    form = OwnForm.read(request.POST)
    wants_json = request.headers.get("Accept") == "application/json"
    try:
        take_turn()
        entry = form.take_puzzle()
        if "preview" in request.POST:
            return JsonResponse({"grid": _grid(form)})
        game = store_own_game(request, entry, as_help="as_help" in request.POST)
    except Refusal as refusal:
        return _refuse_in_json(form, refusal) if wants_json else _page(request, form, refusal)
    # A collection that sent the player here is offered first on the next page.
    wanted = {"collection": code} if (code := code_in(request.POST.get("collection", ""))) else {}
    url = reverse("own_game", args=[game.code], query=form.names | wanted)
    return JsonResponse({"url": url}) if wants_json else redirect(url)


def _shape(geometry: Geometry) -> dict[str, Any]:
    """What the page's script needs to draw the grid, and to send it back."""
    rule = str(RULES[Variant(geometry.variant)])
    return shape_of(geometry) | {"layout": geometry.layout, "rule": rule}


def _grid(form: OwnForm, typos: Typos | None = None) -> dict[str, Any]:
    return {
        "digits": form.digits,
        "shape": _shape(form.geometry),
        "names": form.names,
        "typos": typos.cells if typos else [],
    }


def _typos(form: OwnForm, refusal: Refusal | None) -> Typos:
    may_be_typo = refusal and refusal.code in MAYBE_A_TYPO
    return find_typos(form.digits, form.geometry) if may_be_typo else Typos()


def _suggestions(typos: Typos, size: int) -> list[dict[str, Any]]:
    """Each kind of mend, with the cells that it would work on."""

    def place(cell: int, prefix: str = "") -> dict[str, int]:
        return {f"{prefix}row": cell // size + 1, f"{prefix}column": cell % size + 1}

    move = gettext("From row %(row)s, column %(column)s to row %(to_row)s, column %(to_column)s")
    change = gettext("Row %(row)s, column %(column)s")
    mends = {
        gettext("A digit may be one cell out of place. Moving it gives exactly one solution:"): [
            (cell, move % (place(cell) | place(target, "to_"))) for cell, target in typos.shifts
        ],
        gettext("Changing or removing one of these digits gives exactly one solution:"): [
            (cell, change % place(cell)) for cell in typos.changes
        ],
    }
    return [{"mend": mend, "suspects": suspects} for mend, suspects in mends.items() if suspects]


def _refuse_in_json(form: OwnForm, refusal: Refusal) -> JsonResponse:
    typos = _typos(form, refusal)
    reply = {
        "detail": str(refusal),
        "grid": _grid(form, typos),
        "suggestions": _suggestions(typos, form.geometry.size),
        **refusal.extra(),
    }
    return JsonResponse(reply, status=refusal.status, headers=refusal.headers())


def _page(request: HttpRequest, form: OwnForm, refusal: Refusal | None = None) -> HttpResponse:
    typos, grids = _typos(form, refusal), [form.digits]
    query = filter(None, [address_of(grids, form.geometry), urlencode(form.names)])
    context = {
        "error": refusal,
        "suggestions": _suggestions(typos, form.geometry.size),
        "open_attempt": refusal.attempt if isinstance(refusal, CountsAsHelp) else None,
        "pasted": form.pasted,
        "grid": _grid(form, typos),
        "rows": grid_rows(form.digits, geometry=form.geometry),
        "shapes": {name: _shape(geometry) for name, geometry in FIXED.items()},
        "variants": [(Variant(name), address_of(grids, FIXED[name])) for name in FIXED],
        "return_to": f"{request.path}?{'&'.join(query)}",
        "max_bytes": MAX_BYTES,
        "too_large": PictureTooLarge(),
    }
    return render(
        request, "front/own_enter.html", context, status=refusal.status if refusal else 200
    )
