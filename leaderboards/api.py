"""Leaderboards, through the API."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.paging import page_number
from core.schema import DATE, PAGE, example, refuses
from games.dailies import NoSuchDay
from games.lookup import GameInContest, UnknownGame, UnknownLevel, find_game, find_level
from games.models import LevelName, NoVariantDaily
from games.serializers import VARIANT
from games.variants import asked_variant, find_level_of, require_classic_daily
from leaderboards.keys import Period, day_of, game_key, key_of_daily, level_key, period_of
from leaderboards.standings import standings

LEVEL = OpenApiParameter("level", str, OpenApiParameter.PATH, enum=LevelName.values)
PERIOD = OpenApiParameter("period", str, enum=Period.values, default="all")
PLACES = [
    {"rank": 1, "username": "finn", "elapsed_ms": 184200},
    {"rank": 2, "username": "ada", "elapsed_ms": 251900},
]
TABLE = example(
    "Ada is second",
    reply={
        "results": PLACES,
        "me": PLACES[1],
        "me_listed": True,
        "around_me": PLACES,
        "next_page": None,
    },
)


class PlaceSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest’s own place.")
    elapsed_ms = s.IntegerField()


class LeaderboardSerializer(s.Serializer[Any]):
    results = PlaceSerializer(many=True)
    me = PlaceSerializer(allow_null=True, help_text="For a guest, the place they would take.")
    me_listed = s.BooleanField(
        allow_null=True,
        help_text="If false, `me` is a place that you would take, and is another’s.",
    )
    around_me = PlaceSerializer(many=True, help_text="`me` between its neighbours.")
    next_page = s.IntegerField(allow_null=True)


def reply(request: Request, key: str) -> Response:
    return Response(standings(key, current_player(request), page_number(request)).as_json())


class LevelLeaderboard(APIView):
    @extend_schema(
        parameters=[LEVEL, VARIANT, PERIOD, DATE, PAGE],
        responses=LeaderboardSerializer,
        examples=TABLE,
    )
    @refuses(UnknownLevel)
    def get(self, request: Request, level: str) -> Response:
        """Each player’s best time at a level of a variant."""
        variant = asked_variant(request)
        found = find_level_of(variant, level)
        return reply(request, level_key(found, period_of(request), day_of(request), variant))


class DailyLeaderboard(APIView):
    @extend_schema(parameters=[LEVEL, DATE, PAGE], responses=LeaderboardSerializer, examples=TABLE)
    @refuses(UnknownLevel, NoVariantDaily, NoSuchDay)
    def get(self, request: Request, level: str) -> Response:
        """The ranked solves of a daily that were started on its day."""
        require_classic_daily(asked_variant(request))
        return reply(request, key_of_daily(find_level(level), day_of(request)))


class GameLeaderboard(APIView):
    @extend_schema(parameters=[PAGE], responses=LeaderboardSerializer, examples=TABLE)
    @refuses(UnknownGame, GameInContest)
    def get(self, request: Request, code: str) -> Response:
        """The ranked solves of one game."""
        return reply(request, game_key(find_game(code).pk))
