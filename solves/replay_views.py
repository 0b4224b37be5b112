"""A replay, on a page and through the API."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from games.drawing import Cell, grid_rows
from solves.hints import StagedStep
from solves.models import Attempt
from solves.replay import Stall, fill_counts, find_replay, longest_stall, timeline
from solves.serializers import HintSerializer, MoveSerializer

CHART_WIDTH, CHART_HEIGHT = 1000, 100


class StallSerializer(s.Serializer[Any]):
    from_ms = s.IntegerField()
    to_ms = s.IntegerField()
    board = s.CharField()
    hint = HintSerializer(help_text="The step that was available.")


class ReplaySerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True)
    game = s.CharField()
    puzzle = s.CharField()
    elapsed_ms = s.IntegerField()
    moves = MoveSerializer(many=True)
    stall = StallSerializer(allow_null=True, help_text="The longest wait between two digits.")


class Replay(APIView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An attempt that is over: yours, or anyone’s at a game that you finished or gave up."""
        attempt = find_replay(current_player(request), pk)
        moves = timeline(attempt)
        stall = longest_stall(attempt, moves)
        user = attempt.player.user
        return Response(
            {
                "username": user.username if user else None,
                "game": attempt.game.code,
                "puzzle": attempt.game.puzzle,
                "elapsed_ms": attempt.clock_ms,
                "moves": moves,
                "stall": stall
                and vars(stall) | {"board": str(stall.board), "hint": asdict(stall.hint)},
            }
        )


@require_safe
@never_cache
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    return show_replay(request, find_replay(current_player(request), pk))


def show_replay(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """The caller has checked that the viewer may see the answer."""
    moves, puzzle = timeline(attempt), attempt.game.puzzle
    stall = longest_stall(attempt, moves)
    steps = "".join(
        f"H{_x(attempt, t)}V{CHART_HEIGHT - CHART_HEIGHT * filled // attempt.game.blanks}"
        for t, filled in fill_counts(attempt, moves)
    )
    context = {
        "attempt": attempt,
        "rows": grid_rows(puzzle, attempt.board),
        "log": {"puzzle": puzzle, "moves": moves},
        "curve": f"M0 {CHART_HEIGHT}{steps}H{CHART_WIDTH}V{CHART_HEIGHT}Z",
    }
    return render(
        request, "solves/replay.html", context | (_stall_context(attempt, stall) if stall else {})
    )


def _stall_context(attempt: Attempt, stall: Stall) -> dict[str, Any]:
    return {
        "stall": stall,
        "stall_rows": _rows(stall, stall.hint),
        "earlier_steps": [(step, _rows(stall, step)) for step in stall.hint.rests_on],
        "stall_band": f"M{_x(attempt, stall.from_ms)} 0H{_x(attempt, stall.to_ms)}V{CHART_HEIGHT}"
        f"H{_x(attempt, stall.from_ms)}Z",
    }


def _rows(stall: Stall, step: StagedStep) -> list[list[Cell]]:
    _where, why, move = step.stages
    notes = {change["cell"]: change["notes"] for change in step.candidates}
    marks = dict.fromkeys(why.cells, "reason") | dict.fromkeys(move.targets, "target")
    shown = [notes.get(cell, []) for cell in range(81)]
    return grid_rows(stall.board.puzzle, str(stall.board), shown, marks)


def _x(attempt: Attempt, t: int) -> int:
    return CHART_WIDTH * t // max(attempt.clock_ms, 1)
