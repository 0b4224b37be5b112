"""A player's language: their setting if they have one, or else what the browser asks for."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player, User
from accounts.players import session_guest
from accounts.preferences import AUTOMATIC, change_preferences, preferences_of

# Holds the choice of a visitor who is not a player yet, until there is a player to store it with.
WAITING_COOKIE = "chosen_language"


class LanguageMiddleware(MiddlewareMixin):
    """For browsers. It loads only the player, whom the view then finds loaded."""

    def process_request(self, request: HttpRequest) -> None:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and is_personal(request):
            activate_language(request, browser_player(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code >= 400 or not is_personal(request):
            return response
        waiting = request.COOKIES.get(WAITING_COOKIE)
        if waiting and (player := browser_player(request)):
            if waiting in dict(settings.LANGUAGES) and "language" not in player.preferences:
                change_preferences(player, {"language": waiting})
            response.delete_cookie(WAITING_COOKIE)
        if player := vars(request).get("_spoken_to"):
            _copy_to_cookie(request, response, player)
        return response


def activate_language(request: HttpRequest, player: Player | None) -> None:
    """Answers the rest of this request in the player's language, if they have chosen one."""
    vars(request)["_spoken_to"] = player
    if player is None or "language" not in player.preferences:
        return
    language = preferences_of(player)["language"]
    if language == AUTOMATIC:
        # The cookie may be left from an earlier choice, so only the header counts.
        bare = HttpRequest()
        bare.META = request.META
        language = translation.get_language_from_request(bare)
    translation.activate(language)
    request.LANGUAGE_CODE = language


@receiver(user_logged_in)
def speak_at_log_in(request: HttpRequest | None, user: User, **_signal: Any) -> None:
    if request is not None:
        activate_language(request, user.player)


def set_language_cookie(response: HttpResponse, name: str, language: str) -> None:
    response.set_cookie(
        name,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )


def is_personal(request: HttpRequest) -> bool:
    """A token's owner is known only later, and pictures and other files are the same for all."""
    has_token = request.META.get("HTTP_AUTHORIZATION", "").lower().startswith("bearer")
    return not has_token and not request.path.endswith((".png", ".js", ".txt", ".xml"))


def browser_player(request: HttpRequest) -> Player | None:
    return request.user.player if isinstance(request.user, User) else session_guest(request)


def _copy_to_cookie(request: HttpRequest, response: HttpResponse, player: Player) -> None:
    """For replies that are made before the player is known, and for after they log out."""
    name = settings.LANGUAGE_COOKIE_NAME
    if "language" not in player.preferences or name in response.cookies:
        return
    language = preferences_of(player)["language"]
    if language == AUTOMATIC:
        if name in request.COOKIES:
            response.delete_cookie(name)
    elif request.COOKIES.get(name) != language:
        set_language_cookie(response, name, language)
