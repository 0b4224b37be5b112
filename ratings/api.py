"""Votes and the table of ratings, through the API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, require_player
from core.api import read_body
from core.paging import page_number
from core.schema import PAGE, refuses
from ratings.models import Verdict
from ratings.table import rating_table
from ratings.votes import TooEarlyToVote, vote
from solves.refusals import UnknownAttempt


class VoteSerializer(s.Serializer[Any]):
    verdict = s.ChoiceField(Verdict.choices)


class RatedPlayerSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    username = s.CharField(
        source="who.name", allow_null=True, help_text="Null for a guest’s own place."
    )
    rating = s.IntegerField(source="points", help_text="1500 is average, and more is faster.")
    proven = s.IntegerField(
        source="table_points", help_text="The rating less its uncertainty, as pages show it."
    )
    solves = s.IntegerField()


class RatingTableSerializer(s.Serializer[Any]):
    results = RatedPlayerSerializer(many=True)
    me = RatedPlayerSerializer(allow_null=True)
    next_page = s.IntegerField(source="page.next", allow_null=True)


class Ratings(APIView):
    @extend_schema(parameters=[PAGE], responses=RatingTableSerializer)
    def get(self, request: Request) -> Response:
        """Players by the rating that they have proven."""
        table = rating_table(current_player(request), page_number(request))
        return Response(RatingTableSerializer(table).data)


class CastVote(APIView):
    @extend_schema(request=VoteSerializer, responses=VoteSerializer)
    @refuses(UnknownAttempt, TooEarlyToVote)
    def post(self, request: Request, pk: int) -> Response:
        """Say whether the level was right, once the attempt is over. Voting again changes it."""
        player, body = require_player(request), read_body(VoteSerializer, request)
        vote(player, pk, body["verdict"])
        return Response(body)
