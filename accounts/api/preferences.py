"""Reading and changing settings through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, ensure_player
from accounts.preferences import change_preferences, preferences_of
from accounts.serializers import PreferencesSerializer
from core.api import read_body


class Preferences(APIView):
    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """Your settings."""
        return Response(preferences_of(current_player(request)))

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    def post(self, request: Request) -> Response:
        """Changes the settings that it names."""
        changes = read_body(PreferencesSerializer, request)
        chosen_at_ms = changes.pop("chosen_at_ms", None)
        player = ensure_player(request)
        change_preferences(player, changes, chosen_at_ms)
        return Response(preferences_of(player))
