"""The calls of a device that plays offline. Neither makes a guest: games must keep their owner."""

from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import require_player
from core.api import read_body
from core.body_size import stated_length
from core.limits import charge_storage
from games.variants import shape_of
from solves.models import Ticket
from solves.offline.arrival import OfflinePlay, receive
from solves.offline.stock import top_up
from solves.play.access import ATTEMPT_BYTES
from solves.serializers import offline as shapes
from solves.serializers.attempts import AttemptSerializer
from solves.state import describe_uncounted


class Stock(APIView):
    @extend_schema(request=shapes.HeldStockSerializer, responses=shapes.StockSerializer)
    def post(self, request: Request) -> Response:
        """Games to play offline, with their answers: enough to hold five of each kind."""
        player = require_player(request)
        added = top_up(player, read_body(shapes.HeldStockSerializer, request).get("held", []))
        return Response(
            {
                "owner": str(player.pk),
                "games": [_stock_game(ticket) for ticket in added.tickets],
                "spent": added.spent,
                "complete": added.complete,
            }
        )


class OfflineGames(APIView):
    @extend_schema(
        request=shapes.OfflineGameSerializer,
        responses={200: AttemptSerializer, 201: AttemptSerializer},
    )
    def post(self, request: Request) -> Response:
        """Stores a stock game, unranked (201). Sent again, it gives the same attempt (200)."""
        player = require_player(request)
        charge_storage(request, ATTEMPT_BYTES + stated_length(request))
        body = read_body(shapes.OfflinePlaySerializer, request)
        moves = cast("dict[str, Any]", request.data).get("moves")
        attempt, new = receive(player, OfflinePlay(moves=moves, **body))
        return Response(describe_uncounted(attempt), status=201 if new else 200)


def _stock_game(ticket: Ticket) -> dict[str, Any]:
    game = ticket.game
    return {
        "ticket": ticket.token,
        "game": game.code,
        "level": game.level_id,
        **shape_of(game.geometry),
        "puzzle": game.puzzle,
        "answer": game.answer,
    }
