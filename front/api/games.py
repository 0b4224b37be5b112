"""A game's description and a player's own puzzle, which join several apps."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.api import read_body
from core.gate import take_turn
from core.links import public_link
from front.own_games import store_own_game
from front.serializers import GameSerializer, PuzzleSerializer
from games.entering import read_entry
from games.lookup import find_game
from games.models import Game
from leaderboards.keys import game_key
from leaderboards.standings import size_of
from ratings.players import expected_for_game


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A game without its digits."""
        return Response(describe_game(request, find_game(code)))


def describe_game(request: Request, game: Game) -> dict[str, Any]:
    expected = expected_for_game(current_player(request), game)
    return {
        "code": game.code,
        "variant": game.variant,
        "level": game.level_id,
        "score": game.score,
        "hardest": game.hardest,
        "blanks": game.blanks,
        "solvers": size_of(game_key(game.pk)),
        # Programs count on a number here, even where no time is known.
        "expected_ms": expected or 0,
        "expected_is_guess": expected is None,
        "url": public_link(request, game.get_absolute_url()).url,
    }


class Games(APIView):
    @extend_schema(request=PuzzleSerializer, responses={201: GameSerializer})
    def post(self, request: Request) -> Response:
        """Grades and stores your own puzzle. Start it by sending its code as `own`."""
        body = read_body(PuzzleSerializer, request)
        take_turn()
        entry = read_entry(body["puzzle"], body.get("variant"))
        game = store_own_game(request, entry, as_help=body["as_help"])
        return Response(describe_game(request, game), status=201)
