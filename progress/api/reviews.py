"""A game's review, through the API. It opens for whoever may see the replay."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from progress.reviews.analysis import review_of
from progress.reviews.record import record
from progress.reviews.walkthrough import steps_from
from progress.serializers.reviews import (
    GameReviewSerializer,
    PositionQuerySerializer,
    WalkthroughSerializer,
)
from solves.replay import find_replay


class Review(APIView):
    @extend_schema(responses=GameReviewSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The techniques, stalls and mistakes of an attempt whose replay you may see."""
        attempt = find_replay(current_player(request), pk)
        review = review_of(attempt)
        record(attempt, review)
        return Response(asdict(review))


class ReviewSteps(APIView):
    @extend_schema(parameters=[PositionQuerySerializer], responses=WalkthroughSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The named steps from a position of that attempt to the end."""
        attempt = find_replay(current_player(request), pk)
        query = PositionQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(asdict(steps_from(attempt, query.validated_data["move"])))
