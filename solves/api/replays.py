"""A replay, through the API."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from games.variants import shape_of
from solves.replay import find_replay, longest_stall, timeline
from solves.serializers.replays import ReplaySerializer
from solves.visibility import appearance_of


class Replay(APIView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """An attempt that is over: yours, or anyone’s at a game that you finished or gave up."""
        attempt = find_replay(current_player(request), pk)
        moves = timeline(attempt)
        stall = longest_stall(attempt, moves)
        return Response(
            {
                "username": appearance_of(attempt.player, current_player(request)).name,
                "game": attempt.game.code,
                "puzzle": attempt.game.puzzle,
                **shape_of(attempt.game.geometry),
                "elapsed_ms": attempt.clock_ms,
                "moves": moves,
                "stall": stall and asdict(stall),
            }
        )
