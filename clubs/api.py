from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from clubs import access, managing, membership
from clubs import serializers as shapes
from clubs.managing import game_as_asked
from clubs.models import Membership
from clubs.refusals import (
    ClubFull,
    MayNotTeach,
    NotOwner,
    TooManyClubs,
    UnknownClub,
    UnknownInvitation,
    UnknownMember,
)
from clubs.tables import dailies_table, pinned_for, week_table
from clubs.today import puzzles_of_today
from core.api import read_body
from core.links import public_link
from core.schema import DATE, example, refuses
from game_collections.access import UnknownCollection
from games.lookup import GameInContest, UnknownGame, UnknownLevel
from games.stock import CannotGenerate
from leaderboards.keys import day_of
from solves.refusals import UnknownAttempt

NO_CONTENT = {204: None}
NEW_CLUB = example(
    "A family’s club",
    request={"name": "Kitchen table"},
    reply={
        "code": "6jjs2ve3y4",
        "name": "Kitchen table",
        "kind": "club",
        "is_owner": True,
        "members": [
            {"id": 1, "username": "ada", "is_owner": True, "joined_at": "2026-05-04T09:30:00Z"}
        ],
        "pinned": None,
        "invitation": {
            "token": "dec7e79a",
            "url": "https://sudoku.example.org/clubs/join/dec7e79a/",
        },
    },
)


def reply(request: Request, code: str, status: int = 200) -> Response:
    """The club as it is now, as far as the caller may see it."""
    viewer = access.own_membership(current_player(request), code)
    club = viewer.club
    members = list(access.members_of(club))
    invitation = {
        "token": club.invitation,
        "url": public_link(request._request, club.invitation_path).url,
    }
    body = {
        "code": club.code,
        "name": club.name,
        "kind": club.kind,
        "is_owner": viewer.is_owner,
        "members": members,
        "pinned": pinned_for(viewer, access.members_compared_by(viewer)),
        "invitation": invitation if viewer.is_owner else None,
    }
    return Response(shapes.ClubSerializer(body).data, status)


def today_reply(viewer: Membership, status: int = 200) -> Response:
    members, today = access.members_compared_by(viewer), timezone.localdate()
    body = {
        "date": today,
        "puzzles": puzzles_of_today(viewer, members),
        "results": dailies_table(members, today),
    }
    return Response(shapes.ClubTodaySerializer(body).data, status)


class Clubs(APIView):
    @extend_schema(operation_id="clubs_list", responses=shapes.ClubListSerializer)
    def get(self, request: Request) -> Response:
        """Your clubs."""
        own = access.memberships_of(access.require_account(current_player(request)))
        return Response(shapes.ClubListSerializer({"results": own}).data)

    @extend_schema(
        request=shapes.NewClubSerializer, responses={201: shapes.ClubSerializer}, examples=NEW_CLUB
    )
    @refuses(TooManyClubs, MayNotTeach)
    def post(self, request: Request) -> Response:
        """Make a club or a class, with you as its owner."""
        player = access.require_account(current_player(request))
        owner = membership.create_club(player, **read_body(shapes.NewClubSerializer, request))
        return reply(request, owner.club.code, 201)


class OneClub(APIView):
    @extend_schema(responses=shapes.ClubSerializer)
    @refuses(UnknownClub)
    def get(self, request: Request, code: str) -> Response:
        """A club that you are in, with its members and its pinned game."""
        return reply(request, code)

    @extend_schema(request=shapes.ClubNameSerializer, responses=shapes.ClubSerializer)
    @refuses(UnknownClub, NotOwner)
    def put(self, request: Request, code: str) -> Response:
        """Rename your club."""
        owner = access.own_ownership(current_player(request), code)
        managing.rename(owner, read_body(shapes.ClubNameSerializer, request)["name"])
        return reply(request, code)

    @extend_schema(responses=NO_CONTENT)
    @refuses(UnknownClub, NotOwner)
    def delete(self, request: Request, code: str) -> Response:
        """Delete your club. Its members keep their solves, but a class’s pupils are deleted."""
        managing.delete_club(access.own_ownership(current_player(request), code))
        return Response(status=204)


class Today(APIView):
    @extend_schema(responses=shapes.ClubTodaySerializer)
    @refuses(UnknownClub)
    def get(self, request: Request, code: str) -> Response:
        """The puzzles that members have played or posted today, with everyone’s time."""
        return today_reply(access.own_membership(current_player(request), code))


class Week(APIView):
    @extend_schema(parameters=[DATE], responses=shapes.ClubWeekSerializer)
    @refuses(UnknownClub)
    def get(self, request: Request, code: str) -> Response:
        """The club’s table for a week, by days and then wins. It is the week that holds `date`."""
        viewer = access.own_membership(current_player(request), code)
        week = week_table(access.members_compared_by(viewer), day_of(request._request))
        return Response(shapes.ClubWeekSerializer(week).data)


class Pin(APIView):
    @extend_schema(request=shapes.ClubPinSerializer, responses=shapes.ClubSerializer)
    @refuses(
        UnknownClub,
        NotOwner,
        UnknownGame,
        GameInContest,
        UnknownAttempt,
        UnknownCollection,
        UnknownLevel,
        CannotGenerate,
    )
    def put(self, request: Request, code: str) -> Response:
        """Pin a game for the club. Name a `game`, or a `level` for a fresh one."""
        owner = access.own_leadership(current_player(request), code)
        managing.pin(
            owner, game_as_asked(owner.player, read_body(shapes.ClubPinSerializer, request))
        )
        return reply(request, code)

    @extend_schema(responses=NO_CONTENT)
    @refuses(UnknownClub, NotOwner)
    def delete(self, request: Request, code: str) -> Response:
        """Unpin the game."""
        managing.pin(access.own_leadership(current_player(request), code), None)
        return Response(status=204)


class Renew(APIView):
    @extend_schema(request=None, responses=shapes.ClubSerializer)
    @refuses(UnknownClub, NotOwner)
    def post(self, request: Request, code: str) -> Response:
        """Make a new invitation. The old one stops working."""
        managing.renew_invitation(access.own_ownership(current_player(request), code))
        return reply(request, code)


class HandOver(APIView):
    @extend_schema(request=shapes.ClubHeirSerializer, responses=shapes.ClubSerializer)
    @refuses(UnknownClub, NotOwner, UnknownMember)
    def post(self, request: Request, code: str) -> Response:
        """Make another member the owner."""
        owner = access.own_ownership(current_player(request), code)
        membership.hand_over(owner, read_body(shapes.ClubHeirSerializer, request)["member"])
        return reply(request, code)


class Leave(APIView):
    @extend_schema(request=None, responses=NO_CONTENT)
    @refuses(UnknownClub)
    def post(self, request: Request, code: str) -> Response:
        """Leave a club. An owner’s passes to its longest-standing member, if any, or else ends.

        A class ends with its last teacher, and its pupils are deleted.
        """
        membership.leave(access.own_membership(current_player(request), code))
        return Response(status=204)


class Member(APIView):
    @extend_schema(responses=NO_CONTENT)
    @refuses(UnknownClub, NotOwner, UnknownMember)
    def delete(self, request: Request, code: str, pk: int) -> Response:
        """Remove a member from your club. A pupil is deleted, with all their games."""
        membership.remove_member(access.own_ownership(current_player(request), code), pk)
        return Response(status=204)


class Invitation(APIView):
    @extend_schema(responses=shapes.ClubNameSerializer)
    @refuses(UnknownInvitation)
    def get(self, request: Request, token: str) -> Response:
        """The name of the club that an invitation leads to."""
        return Response({"name": access.invited_to(token).name})

    @extend_schema(request=None, responses=shapes.ClubSerializer)
    @refuses(UnknownInvitation, ClubFull, TooManyClubs)
    def post(self, request: Request, token: str) -> Response:
        """Join the club. Joining twice changes nothing."""
        player = access.require_account(current_player(request))
        return reply(request, membership.join(player, token).club.code)
