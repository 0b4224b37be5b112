"""A game's digits, seed and solving path."""

from collections import Counter

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from accounts.players import require_player
from curation.admin.game_bulk import admin_page
from games.drawing import grid_rows
from games.engine.grader import solving_path
from games.learn.names import cell_codes, technique_name
from games.learn.words import explain, inferences
from games.lookup import GameInContest
from games.models import Game
from solves.play.seen import mark_seen


def grid(request: HttpRequest, pk: int) -> HttpResponse:
    """Only for a POST, because it marks the game as seen."""
    if not any(map(request.user.has_perm, ("games.view_game", "games.change_game"))):
        raise PermissionDenied
    game = get_object_or_404(Game, pk=pk)
    if request.method != "POST":
        return redirect("admin:games_game_change", pk)
    if game.in_contest:
        messages.warning(request, GameInContest.detail)
        return redirect("admin:games_game_change", pk)
    mark_seen(require_player(request), [game.pk], with_answer=True)
    geometry = game.geometry
    path = solving_path(game.puzzle, geometry=geometry)
    steps = [
        {
            "technique": technique_name(step.technique),
            "words": explain(step, geometry),
            "links": inferences(step, geometry),
            "cells": "" if step.placements else cell_codes(step.cells, geometry),
        }
        for step in path
    ]
    return admin_page(
        request,
        "grid",
        gettext("Game %(game)s") % {"game": game},
        game=game,
        rows=grid_rows(game.puzzle, game.answer, geometry=geometry),
        steps=steps,
        techniques=list(Counter(step["technique"] for step in steps).items()),
        unsolved=game.blanks - sum(len(step.placements) for step in path),
    )
