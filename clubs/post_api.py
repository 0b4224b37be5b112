"""The calls that post a puzzle to a club, take it down, and react to a solve."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from clubs import posts
from clubs import serializers as shapes
from clubs.access import own_membership
from clubs.api import NO_CONTENT, today_reply
from clubs.refusals import NotInClass, NotYourPost, TooManyPosts, UnknownClub, UnknownSolve
from core.api import read_body
from core.schema import refuses
from game_collections.access import UnknownCollection
from games.lookup import GameInContest, UnknownGame
from solves.refusals import UnknownAttempt


class Puzzles(APIView):
    @extend_schema(
        request=shapes.ClubPostSerializer,
        responses={200: shapes.ClubTodaySerializer, 201: shapes.ClubTodaySerializer},
    )
    @refuses(
        UnknownClub,
        NotInClass,
        UnknownGame,
        GameInContest,
        UnknownAttempt,
        UnknownCollection,
        TooManyPosts,
    )
    def post(self, request: Request, code: str) -> Response:
        """Post a puzzle for today. Posting it again gives 200, and no second post."""
        member = own_membership(current_player(request), code)
        asked = read_body(shapes.ClubPostSerializer, request)["game"]
        is_new = posts.post_link(member, asked)
        return today_reply(member, 201 if is_new else 200)


class OnePuzzle(APIView):
    @extend_schema(responses=NO_CONTENT)
    @refuses(UnknownClub, NotInClass, NotYourPost)
    def delete(self, request: Request, code: str, game: str) -> Response:
        """Take down your post of today. The owner can take down anyone’s."""
        posts.take_down(own_membership(current_player(request), code), game)
        return Response(status=204)


class OwnReaction(APIView):
    @extend_schema(request=shapes.ClubReactSerializer, responses=NO_CONTENT)
    @refuses(UnknownClub, NotInClass, UnknownSolve)
    def put(self, request: Request, code: str, pk: int) -> Response:
        """React to another member’s solve. The id is a time’s `attempt`."""
        member = own_membership(current_player(request), code)
        posts.react(member, pk, read_body(shapes.ClubReactSerializer, request)["kind"])
        return Response(status=204)

    @extend_schema(responses=NO_CONTENT)
    @refuses(UnknownClub, NotInClass, UnknownSolve)
    def delete(self, request: Request, code: str, pk: int) -> Response:
        """Take your reaction back."""
        posts.react(own_membership(current_player(request), code), pk, "")
        return Response(status=204)
