"""Tells a browser's scripts whose games they keep, by a cookie that they can read offline.

The cookie grants nothing: the server never believes it. It outlasts an expired session, so that
its player still sees their games, and changes when someone logs in or out.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.language import browser_player, is_personal
from accounts.models import User

NOBODY = "0"
# In the session: the guest whose games this account took over.
FORMER_GUEST_KEY = "former_guest"


class DeviceMiddleware(MiddlewareMixin):
    """The value is the player's id, then `.g<id>` for a former guest or `.x<id>` for a deletion.

    A pupil's ends in `.p`, by which a shell leaves out what is not for them.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A reply that did not look at the session is the same for everyone.
        if not request.session.accessed or response.status_code >= 400 or not is_personal(request):
            return response
        value = _cookie_value(request)
        if value and value != request.COOKIES.get(settings.SUDOKU_PLAYER_COOKIE):
            response.set_cookie(
                settings.SUDOKU_PLAYER_COOKIE,
                value,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response


def _cookie_value(request: HttpRequest) -> str | None:
    """None if the browser should keep what it has."""
    player = browser_player(request)
    left = vars(request).get("_logged_out")
    if player is None and left is None:
        return None
    value = str(player.pk) if player else NOBODY
    if guest_id := request.session.get(FORMER_GUEST_KEY):
        value += f".g{guest_id}"
    if left and not User.objects.filter(pk=left.pk).exists():
        value += f".x{left.player.pk}"
    if player and player.is_pupil:
        value += ".p"
    return value


@receiver(user_logged_out)
def note_log_out(request: HttpRequest | None, user: User | None, **_signal: Any) -> None:
    if request is not None and user is not None:
        vars(request)["_logged_out"] = user
