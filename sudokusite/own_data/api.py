"""A player's own data, in the API."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import require_player
from clubs.models import MAX_CLUBS
from core.api import Flag, Text, read_body
from core.refusals import NotAuthenticated
from solves.serializers import AttemptSummarySerializer, MoveSerializer
from sudokusite.own_data.delete import confirm_password, delete_caller, forget_session
from sudokusite.own_data.export import csv_download, json_download


class ExportedAttemptSerializer(AttemptSummarySerializer):
    day = s.DateField()
    daily_date = s.DateField(allow_null=True)
    helped = s.BooleanField()
    second_go = s.BooleanField(help_text="You had been shown the answer.")
    streak_kept = s.BooleanField(help_text="A second go that still counts for your streak.")
    answer = s.CharField(allow_null=True, help_text="Null while the attempt is open.")
    moves = MoveSerializer(many=True)


class ExportedAccountSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True)
    email = s.CharField(allow_null=True, allow_blank=True)
    guest = s.BooleanField()
    private = s.BooleanField()
    off_leaderboards = s.BooleanField()
    created_at = s.DateTimeField()
    last_visit = s.DateField()
    last_login = s.DateTimeField(allow_null=True)
    tokens_created_at = s.ListField(child=s.DateTimeField())


class ExportedSeenSerializer(s.Serializer[Any]):
    game = s.CharField(allow_null=True, help_text="Null while the game is reserved.")
    at = s.DateTimeField()
    with_answer = s.BooleanField(help_text="You were shown its answer outside an attempt.")


class ExportedChallengeSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    token = s.CharField()
    created_at = s.DateTimeField()


class ExportedRaceSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    against_ms = s.IntegerField()


class ExportedClubSerializer(s.Serializer[Any]):
    code = s.CharField()
    name = s.CharField()
    owner = s.BooleanField()
    joined_at = s.DateTimeField()


class OwnDataSerializer(s.Serializer[Any]):
    format = s.CharField()
    version = s.IntegerField()
    exported_at = s.DateTimeField()
    account = ExportedAccountSerializer()
    settings = s.DictField(help_text="As `me/preferences/` gives them.")
    attempts = ExportedAttemptSerializer(many=True)
    seen = ExportedSeenSerializer(many=True)
    challenges = ExportedChallengeSerializer(many=True)
    races = ExportedRaceSerializer(many=True)
    clubs = ExportedClubSerializer(many=True)


class PrivacySerializer(s.Serializer[Any]):
    private = Flag()


class DeletionSerializer(s.Serializer[Any]):
    password = Text(trim_whitespace=False, required=False, help_text="A guest sends none.")
    delete_clubs = s.ListField(
        child=Text(max_length=64),
        required=False,
        max_length=MAX_CLUBS,
        help_text="Codes of your own clubs. Any other passes to its longest-standing member.",
    )


class Export(APIView):
    @extend_schema(responses=OwnDataSerializer)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that the site holds about you."""
        return json_download(require_player(request))


class ExportSolves(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # No renderer makes the CSV, so DRF would refuse a client that asks for it.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Your solves, as CSV."""
        return csv_download(require_player(request))


class Privacy(APIView):
    @extend_schema(request=PrivacySerializer, responses=PrivacySerializer)
    def post(self, request: Request) -> Response:
        """Hides your profile from others, or shows it. Your times stay on the leaderboards."""
        player = require_player(request)
        if player.is_guest:
            raise NotAuthenticated
        body = read_body(PrivacySerializer, request)
        Player.objects.filter(pk=player.pk).update(**body)
        return Response(body)


class Delete(APIView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes your account, or a guest’s games, for good."""
        player = require_player(request)
        body = read_body(DeletionSerializer, request)
        confirm_password(request._request, player, body.get("password", ""))
        delete_caller(request._request, player, body.get("delete_clubs", ()))
        if request.auth is None:
            forget_session(request._request, player)
        return Response(status=204)
