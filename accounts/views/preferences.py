"""The page of settings, and the language picker."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.language import WAITING_COOKIE, activate_language, set_language_cookie
from accounts.players import current_player, ensure_player
from accounts.preferences import AUTOMATIC, DEFAULTS, SWITCHES, change_preferences, preferences_of
from accounts.serializers import PreferencesSerializer
from core.api import InvalidFields


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    """The form carries what it showed, so that saving undoes no choice made elsewhere since."""
    if request.method != "POST":
        shown = preferences_of(current_player(request)) | {"language": _chosen(request)}
        context = {"chosen_language": shown["language"], "shown": urlencode(shown)}
        return render(request, "accounts/settings.html", context)
    changes = PreferencesSerializer(data=_changes(request.POST))
    if not changes.is_valid():
        raise InvalidFields(changes.errors)
    player = ensure_player(request)
    change_preferences(player, changes.validated_data)
    activate_language(request, player)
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


def _changes(form: QueryDict) -> dict[str, Any]:
    shown = QueryDict(form.get("shown", ""))
    sent: dict[str, Any] = {name: form[name] for name in DEFAULTS if name in form}
    # A browser leaves out a box that is not ticked, so a missing one is off if the form had it.
    sent |= {name: name in form for name in SWITCHES if name in form or name in shown}
    return {name: value for name, value in sent.items() if str(value) != shown.get(name)}


def _chosen(request: HttpRequest) -> str:
    """Without a setting, a choice may still be in the cookie, and saving must not undo it."""
    player = current_player(request)
    in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, AUTOMATIC)
    language: str = player.preferences.get("language", in_cookie) if player else in_cookie
    return language if language in dict(settings.LANGUAGES) else AUTOMATIC
