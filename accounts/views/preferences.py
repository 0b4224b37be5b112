"""The page of settings, and the language picker."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_http_methods

from accounts.language import WAITING_COOKIE, set_language_cookie, speak_to
from accounts.players import current_player, ensure_player
from accounts.preferences import AUTOMATIC, SWITCHES, change_preferences
from accounts.serializers import PreferencesSerializer
from core.api import InvalidFields

# The form of release 1.0.0 has no boxes for these. Today's form names them in `offered`.
LATER_SWITCHES = {"marks", "labels", "relaxed", "show_mistakes"}


@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/settings.html", {"chosen_language": _chosen(request)})
    sent = PreferencesSerializer(data={**request.POST.dict(), **_switches(request)})
    if not sent.is_valid():
        raise InvalidFields(sent.errors)
    # Saving chooses all that the form shows, and chooses it now.
    sent.validated_data.pop("chosen_at_ms", None)
    player = ensure_player(request)
    change_preferences(player, sent.validated_data)
    speak_to(request, player)
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own view, which sets a cookie. The choice also becomes the player's setting."""
    response = i18n.set_language(request)
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return response
    if player := current_player(request):
        change_preferences(player, {"language": language})
    else:
        set_language_cookie(response, WAITING_COOKIE, language)
    return response


def _switches(request: HttpRequest) -> dict[str, bool]:
    """A browser leaves out a box that is not ticked, so a missing one is off if the form had it."""
    lacking = LATER_SWITCHES - {*request.POST, *request.POST.getlist("offered")}
    return {name: name in request.POST for name in SWITCHES if name not in lacking}


def _chosen(request: HttpRequest) -> str:
    """Without a setting, a choice may still be in the cookie, and saving must not undo it."""
    player = current_player(request)
    in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, AUTOMATIC)
    language: str = player.preferences.get("language", in_cookie) if player else in_cookie
    return language if language in dict(settings.LANGUAGES) else AUTOMATIC
