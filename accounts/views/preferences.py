"""The page of settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.players import ensure_player
from accounts.preferences import SWITCHES, change_preferences
from accounts.serializers import PreferencesSerializer
from core.api import InvalidFields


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
