"""Changing settings, on a page or through the API."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, ensure_player
from accounts.preferences import SWITCHES, change_preferences, preferences_of
from core.api import Flag, InvalidFields, read_body


class PreferencesSerializer(serializers.Serializer[Any]):
    theme = serializers.ChoiceField(["system", "light", "dark"], required=False)
    keypad_side = serializers.ChoiceField(["right", "left"], required=False)
    chosen_at_ms = serializers.DictField(
        child=serializers.IntegerField(min_value=0),
        required=False,
        write_only=True,
        help_text=(
            "For changes that are sent late: when each was chosen, by name, in milliseconds since"
            " 1970. A setting that has been chosen since then stays as it is."
        ),
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {name: Flag(required=False) for name in SWITCHES}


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


@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/settings.html")
    # A browser leaves out a box that is not ticked.
    switches = {name: name in request.POST for name in SWITCHES}
    sent = PreferencesSerializer(data={**request.POST.dict(), **switches})
    if not sent.is_valid():
        raise InvalidFields(sent.errors)
    # Saving chooses all that the form shows, and chooses it now.
    sent.validated_data.pop("chosen_at_ms", None)
    change_preferences(ensure_player(request), sent.validated_data)
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")
