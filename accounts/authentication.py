"""How the API knows who is calling: by a token, or by the browser's cookies."""

from django.conf import settings
from django.utils.translation import gettext as _
from knox.models import AuthToken
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.language import activate_language
from accounts.models import User
from accounts.restrictions import PUPILS_WRITES, Banned, NotForPupils
from accounts.tokens import find_token
from core.refusals import CsrfFailed, NotAuthenticated


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, AuthToken] | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        # Another scheme may be meant for a proxy in front of the site.
        if not words or words[0].lower() != "bearer":
            return None
        if len(words) != 2 or not words[1].isascii():
            raise NotAuthenticated(_("The header must be “Authorization: Bearer <token>”."))
        token = find_token(words[1])
        if token is None:
            raise NotAuthenticated(_("The token is wrong, has expired or has been revoked."))
        activate_language(request._request, token.user.player)
        _restrict(request, token.user)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    """Checks CSRF for everyone. DRF's own class skips anonymous users, and so guests."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if request.method not in SAFE_METHODS:
            if not {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME} & set(request.COOKIES):
                raise NotAuthenticated
            if not passes_csrf(request):
                raise CsrfFailed
        user = request._request.user
        if not isinstance(user, User):
            return None
        _restrict(request, user)
        return user, None


def _restrict(request: Request, user: User) -> None:
    """A call is closed to a banned player unless its view sets `open_to_banned`."""
    if user.player.banned:
        view = (request.parser_context or {}).get("view")
        if not getattr(view, "open_to_banned", False):
            raise Banned
    is_write = request.method not in SAFE_METHODS
    if user.player.is_pupil and is_write and not PUPILS_WRITES.fullmatch(request.path_info):
        raise NotForPupils


def passes_csrf(request: Request) -> bool:
    try:
        # Django's own request, because looking for a form field in DRF's would parse the body.
        SessionAuthentication().enforce_csrf(request._request)  # type: ignore[arg-type]
    except PermissionDenied:
        return False
    return True
