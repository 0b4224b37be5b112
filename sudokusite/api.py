"""The calls that join several apps."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import require_player
from core.links import public_link
from games.lookup import find_game
from games.models import LevelName
from leaderboards.keys import game_key
from leaderboards.standings import size_of
from solves.statistics import figures_by_level


class LevelFiguresSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
    solves = s.IntegerField()
    best_ms = s.IntegerField(allow_null=True, help_text="Of the ranked solves.")
    median_ms = s.IntegerField(allow_null=True)


class ProfileSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    guest = s.BooleanField()
    solves = s.IntegerField()
    levels = LevelFiguresSerializer(many=True)


class GameSerializer(s.Serializer[Any]):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    score = s.IntegerField()
    hardest = s.CharField()
    blanks = s.IntegerField()
    solvers = s.IntegerField(help_text="How many are on its leaderboard.")
    url = s.CharField(help_text="The link to share.")


class Me(APIView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        """Your profile and statistics."""
        player = require_player(request)
        levels = list(figures_by_level(player).values())
        profile = {
            "username": player.user.username if player.user else None,
            "guest": player.is_guest,
            "solves": sum(figures.solves for figures in levels),
            "levels": levels,
        }
        return Response(ProfileSerializer(profile).data)


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A game without its digits."""
        game = find_game(code)
        return Response(
            {
                "code": game.code,
                "level": game.level_id,
                "score": game.score,
                "hardest": game.hardest,
                "blanks": game.blanks,
                "solvers": size_of(game_key(game.pk)),
                "url": public_link(request, game.get_absolute_url()).url,
            }
        )
