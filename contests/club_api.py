"""A club's contests in the API. They are here because `clubs` may not import `contests`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from clubs.access import own_membership
from contests.lists import MAX_PAST, contests_of
from contests.models import State
from games.models import LevelName, Variant


class ClubContestSerializer(s.Serializer[Any]):
    code = s.CharField(source="contest.code")
    variant = s.ChoiceField(Variant.choices, source="contest.variant")
    level = s.ChoiceField(LevelName.choices, source="contest.level_id")
    state = s.ChoiceField(State.choices)
    starts_at = s.DateTimeField(source="contest.starts_at", allow_null=True)
    players = s.IntegerField()
    joined = s.BooleanField(help_text="Whether you are one of them.")
    place = s.IntegerField(allow_null=True, help_text="Yours, once it is over.")


class ClubContestsSerializer(s.Serializer[Any]):
    coming = ClubContestSerializer(many=True, help_text="With those under way, soonest first.")
    past = ClubContestSerializer(many=True, help_text=f"The latest {MAX_PAST}.")


class ClubContests(APIView):
    @extend_schema(responses=ClubContestsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The coming and past contests of a club that you are in."""
        viewer = own_membership(current_player(request), code)
        return Response(ClubContestsSerializer(contests_of(viewer)).data)
