"""Reports, through the API."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from clubs.access import require_account
from clubs.refusals import UnknownClub, UnknownInvitation
from contests.refusals import MembersOnly, UnknownContest
from core.api import Text, read_body
from core.refusals import NotFound
from core.schema import DATE, PAGE, refuses
from curation.models import MAX_COMPLAINT_LENGTH
from curation.reports import file_report, find_place, read_ticket
from game_collections.access import UnknownCollection
from games.dailies import NoSuchDay
from games.lookup import GameInContest, UnknownGame, UnknownLevel
from solves.challenges import UnknownChallenge
from solves.replay import FinishFirst, UnknownReplay

PLACES = {
    "player": "A player’s name.",
    "level": "A level, for its leaderboard.",
    "period": "With `level`: `day`, `week`, `month` or `all`.",
    "daily": "A level, for its daily’s leaderboard.",
    "game": "A game’s code, for its leaderboard.",
    "ratings": "`1`, for the table of ratings.",
    "challenge": "A challenge’s token.",
    "replay": "An attempt’s id.",
    "club": "The code of a club that you are in.",
    "invitation": "The token of a club’s invitation.",
    "contest": "A contest’s code.",
    "collection": "A collection’s code.",
}
PARAMETERS = [OpenApiParameter(name, str, description=text) for name, text in PLACES.items()]


class ReportableSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`name`, `nickname`, `club`, `collection` or `time`.")
    name = s.CharField(help_text="The player’s or the club’s. A guest’s is empty.")
    elapsed_ms = s.IntegerField(allow_null=True, help_text="For a time.")
    ticket = s.CharField(help_text="Send this to report it. It works only for you.")


class ReportableListSerializer(s.Serializer[Any]):
    results = ReportableSerializer(many=True)
    next_page = s.IntegerField(allow_null=True)


class NewReportSerializer(s.Serializer[Any]):
    ticket = Text()
    text = Text(required=False, allow_blank=True, max_length=MAX_COMPLAINT_LENGTH)


class Reports(APIView):
    @extend_schema(parameters=[*PARAMETERS, DATE, PAGE], responses=ReportableListSerializer)
    @refuses(
        UnknownLevel,
        NoSuchDay,
        UnknownGame,
        GameInContest,
        UnknownChallenge,
        UnknownReplay,
        FinishFirst,
        UnknownClub,
        UnknownInvitation,
        UnknownContest,
        MembersOnly,
        UnknownCollection,
    )
    def get(self, request: Request) -> Response:
        """The names and times that you can report in one place.

        Name the place that shows it, such as `?player=ada`, and post the item’s `ticket` back.
        """
        viewer = require_account(current_player(request))
        place = find_place(request._request, viewer)
        body = {
            "results": [vars(one) | {"ticket": one.ticket(viewer)} for one in place.targets],
            "next_page": place.page.next if place.page else None,
        }
        return Response(ReportableListSerializer(body).data)

    @extend_schema(request=NewReportSerializer, responses={204: None})
    @refuses(NotFound)
    def post(self, request: Request) -> Response:
        """Report a name or a time to the curators. Doing so twice counts once."""
        viewer = require_account(current_player(request))
        body = read_body(NewReportSerializer, request)
        file_report(viewer, read_ticket(viewer, body["ticket"]), body.get("text", ""))
        return Response(status=204)
