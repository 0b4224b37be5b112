"""The calls that join several apps."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.links import public_link
from games.lookup import find_game
from games.models import Game, LevelName
from leaderboards.keys import game_key
from leaderboards.standings import size_of
from ratings.players import expected_for_game


class GameSerializer(s.Serializer[Any]):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    score = s.IntegerField()
    hardest = s.CharField()
    blanks = s.IntegerField()
    solvers = s.IntegerField(help_text="How many are on its leaderboard.")
    expected_ms = s.IntegerField(help_text="How long it should take you.")
    url = s.CharField(help_text="The link to share.")


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A game without its digits."""
        return Response(describe_game(request, find_game(code)))


def describe_game(request: Request, game: Game) -> dict[str, Any]:
    return {
        "code": game.code,
        "level": game.level_id,
        "score": game.score,
        "hardest": game.hardest,
        "blanks": game.blanks,
        "solvers": size_of(game_key(game.pk)),
        "expected_ms": expected_for_game(current_player(request), game),
        "url": public_link(request, game.get_absolute_url()).url,
    }
