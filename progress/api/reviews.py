"""A game's review, through the API. It opens for whoever may see the replay."""

from dataclasses import is_dataclass
from typing import Any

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
        return Response(_plain(review))


class ReviewSteps(APIView):
    @extend_schema(parameters=[PositionQuerySerializer], responses=WalkthroughSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The named steps from a position of that attempt to the end."""
        attempt = find_replay(current_player(request), pk)
        query = PositionQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(_plain(steps_from(attempt, query.validated_data["move"])))


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, which copies every number and so costs more than the analysis."""
    if is_dataclass(value):
        return {name: _plain(part) for name, part in vars(value).items()}
    if isinstance(value, list | tuple) and value and is_dataclass(value[0]):
        return [_plain(part) for part in value]
    return value
