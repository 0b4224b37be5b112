"""A player's own data, in the API."""

from typing import Any

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import require_player
from core.api import read_body
from core.refusals import Invalid, NotAuthenticated
from progress.own_data.export import csv_download, json_download
from progress.profiles import set_privacy
from progress.serializers.own_data import (
    OwnDataSerializer,
    PrivacySerializer,
    PrivacyStateSerializer,
)


class Export(APIView):
    open_to_banned = True

    @extend_schema(responses=OwnDataSerializer)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that the site holds about you."""
        return json_download(require_player(request))


class ExportSolves(APIView):
    open_to_banned = True

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # No renderer makes the CSV, so DRF would refuse a client that asks for it.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Your solves, as CSV."""
        return csv_download(require_player(request))


class Privacy(APIView):
    @extend_schema(request=PrivacySerializer, responses=PrivacyStateSerializer)
    def post(self, request: Request) -> Response:
        """Changes the choices that it names, and gives both."""
        player = require_player(request)
        if player.is_guest:
            raise NotAuthenticated
        body = read_body(PrivacySerializer, request)
        if not body:
            raise Invalid("private", _("Send “private”, “left_leaderboards” or both."))
        set_privacy(player, **body)
        return Response(PrivacyStateSerializer(player).data)
