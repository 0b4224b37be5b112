"""A replay's page."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.drawing import Cell, grid_rows
from games.models import Game, Variant
from games.variants import shape_of
from solves.hints import StagedStep
from solves.models import Attempt
from solves.replay import Stall, fill_counts, find_replay, longest_stall, timeline

CHART_WIDTH, CHART_HEIGHT = 1000, 100
# A shorter wait is only the time that it takes to enter a digit.
SHORTEST_SHOWN_STALL_MS = 3000


@require_safe
@never_cache
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    return show_replay(request, find_replay(current_player(request), pk))


def show_replay(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """The caller has checked that the viewer may see the answer."""
    context = playback_context(attempt)
    stall = longest_stall(attempt, context["log"]["moves"])
    if stall and stall.length_ms >= SHORTEST_SHOWN_STALL_MS:
        context |= _stall_context(attempt, stall)
    return render(request, "solves/replay.html", context)


def playback_context(attempt: Attempt, leaps: Sequence[tuple[int, int]] = ()) -> dict[str, Any]:
    """What `solves/playback.html` needs. A leap is a move's index in the log, and its cell."""
    moves, puzzle = timeline(attempt), attempt.game.puzzle
    geometry = attempt.game.geometry
    steps = "".join(
        f"H{_x(attempt, t)}V{CHART_HEIGHT - CHART_HEIGHT * filled // attempt.game.blanks}"
        for t, filled in fill_counts(attempt, moves)
    )
    leap_times = [moves[index]["t"] for index, _cell in leaps]
    return {
        "attempt": attempt,
        "rows": grid_rows(puzzle, attempt.board, geometry=geometry),
        "log": {"puzzle": puzzle, "moves": moves, "leaps": leaps, "shape": shape_of(geometry)},
        "for_variants": geometry.variant != Variant.CLASSIC,
        "curve": f"M0 {CHART_HEIGHT}{steps}H{CHART_WIDTH}V{CHART_HEIGHT}Z",
        "leap_lines": "".join(f"M{_x(attempt, t)} 0V{CHART_HEIGHT}" for t in leap_times),
    }


def _stall_context(attempt: Attempt, stall: Stall) -> dict[str, Any]:
    game = attempt.game
    return {
        "stall": stall,
        "stall_rows": _rows(stall, stall.hint, game),
        "earlier_steps": [(step, _rows(stall, step, game)) for step in stall.hint.rests_on],
        "stall_band": f"M{_x(attempt, stall.from_ms)} 0H{_x(attempt, stall.to_ms)}V{CHART_HEIGHT}"
        f"H{_x(attempt, stall.from_ms)}Z",
    }


def _rows(stall: Stall, step: StagedStep, game: Game) -> list[list[Cell]]:
    _where, why, move = step.stages
    notes = {change["cell"]: change["notes"] for change in step.candidates}
    marks = dict.fromkeys(why.cells, "reason") | dict.fromkeys(move.targets, "target")
    shown = [notes.get(cell, []) for cell in game.geometry.cells]
    return grid_rows(game.puzzle, stall.board, shown, marks, geometry=game.geometry)


def _x(attempt: Attempt, t: int) -> int:
    return CHART_WIDTH * t // max(attempt.clock_ms, 1)
