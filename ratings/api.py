"""Votes and the table of ratings, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, require_player
from core.api import read_body
from core.paging import page_number
from core.schema import PAGE
from ratings.serializers import RatingTableSerializer, VoteSerializer
from ratings.table import rating_table
from ratings.votes import vote


class Ratings(APIView):
    @extend_schema(parameters=[PAGE], responses=RatingTableSerializer)
    def get(self, request: Request) -> Response:
        """Players by the rating that they have proven."""
        table = rating_table(current_player(request), page_number(request))
        return Response(RatingTableSerializer(table).data)


class CastVote(APIView):
    @extend_schema(request=VoteSerializer, responses=VoteSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Says whether the level was right, once the attempt is over. Voting again changes it."""
        player, body = require_player(request), read_body(VoteSerializer, request)
        vote(player, pk, body["verdict"])
        return Response(body)
