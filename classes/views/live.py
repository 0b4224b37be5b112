"""The live view, which `js/classes/live.js` keeps current, and the board that it opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player
from classes.access import find_pupil, own_teaching
from classes.live import Doing, lines_of, open_board
from core.refusals import Refusal
from games.drawing import grid_rows
from games.engine.hint import wrong_cells
from games.learn.names import cell_name
from solves.board import Board
from solves.logs import move_log
from solves.state import take_turn_if_long


@require_safe
@never_cache
@ensure_csrf_cookie
def live(request: HttpRequest, code: str) -> HttpResponse:
    teacher = own_teaching(current_player(request), code)
    lines = [vars(line) for line in lines_of(teacher.club)]
    setup = {"pupils": lines, "words": dict(Doing.choices)}
    return render(request, "classes/live.html", {"viewer": teacher, "setup": setup})


@require_POST
def board(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """A part of a page. It is a POST, since seeing a board unranks the teacher's own go."""
    teacher = own_teaching(current_player(request), code)
    try:
        attempt = open_board(teacher.player, find_pupil(teacher, pk))
    except Refusal as refusal:
        return render(request, "classes/board.html", {"error": refusal}, status=refusal.status)
    take_turn_if_long(attempt)
    game = attempt.game
    notes, wrong = (
        Board(game.puzzle, move_log(attempt)).notes,
        wrong_cells(attempt.board, game.answer),
    )
    marks = dict.fromkeys(wrong, "wrong")
    context = {
        "attempt": attempt,
        "rows": grid_rows(game.puzzle, attempt.board, notes, marks, geometry=game.geometry),
        "wrong": [cell_name(cell, game.geometry) for cell in wrong],
    }
    return render(request, "classes/board.html", context)
