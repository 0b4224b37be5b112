"""Registering, logging in and logging out through the API, by the same rules as the pages."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import update_last_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.adapter import WAITS, WRONG_PASSWORD, SignupClosed
from accounts.authentication import passes_csrf
from accounts.forms import CodeForm
from accounts.models import User
from accounts.players import session_guest
from accounts.restrictions import Banned
from accounts.serializers import (
    LogInSerializer,
    RegisterSerializer,
    TokenSerializer,
)
from accounts.tokens import issue_token
from accounts.two_factor import WRONG_CODE
from core.api import InvalidFields, read_body
from core.refusals import CsrfFailed, NotAuthenticated, TooManyRequests
from core.schema import example, refuses
from front.views.auth import SignupForm
from services.adoption import adopt_session_guest

CREDENTIALS = example(
    "A name and a password",
    request={"username": "ada", "password": "nine little boxes", "token_name": "My solver"},
    reply={"token": "ce3f4eb8febb6ef0…", "games_moved": False},
)


class WrongPassword(NotAuthenticated):
    code = "wrong_password"
    detail = WRONG_PASSWORD


class CodeRequired(NotAuthenticated):
    code = "code_required"
    detail = _("This account has two-factor log-in. Send “code” from its app, or a recovery code.")


class WrongCode(NotAuthenticated):
    code = "wrong_code"
    detail = WRONG_CODE


class BannedAtLogIn(Banned):
    """Carries a token, since downloading and deleting their data need one."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self.token = token

    def extra(self) -> dict[str, Any]:
        return {"token": self.token}


class Register(APIView):
    authentication_classes = []

    @extend_schema(
        request=RegisterSerializer, responses={201: TokenSerializer}, examples=CREDENTIALS
    )
    @refuses(SignupClosed)
    def post(self, request: Request) -> Response:
        """Make an account, and get a token.

        With a guest's session and CSRF token, the guest's games move to it.
        """
        if not settings.SUDOKU_SIGNUP_OPEN:
            raise SignupClosed
        body = read_body(RegisterSerializer, request)
        _count(request, "signup")
        form = SignupForm({**body, "password1": body["password"]})
        if form.is_valid():
            try:
                user = form.save(request._request, keep_games=passes_csrf(request))
            except ValidationError as error:
                form.add_error(None, error)
            else:
                admitted = _admit(request, user, body["token_name"], games_moved=form.games_moved)
                return Response(admitted, status=201)
        raise InvalidFields(
            {name.removesuffix("1"): list(errors) for name, errors in form.errors.items()}
        )


class LogIn(APIView):
    authentication_classes = []

    @extend_schema(request=LogInSerializer, responses=TokenSerializer, examples=CREDENTIALS)
    @refuses(WrongPassword, CodeRequired, WrongCode, BannedAtLogIn)
    def post(self, request: Request) -> Response:
        """Log in, and get a new token.

        An account with two-factor log-in also needs a `code`.
        A banned account gets 403 `banned`, with a `token` for downloading or deleting its data.
        """
        body = read_body(LogInSerializer, request)
        moving = body["keep_games"] and session_guest(request) is not None
        if moving and not passes_csrf(request):
            raise CsrfFailed
        _count(request, "login")
        user = _authenticate(request, body["username"], body["password"])
        if user.has_two_factor:
            _check_code(user, body["code"])
        if user.player.banned:
            raise BannedAtLogIn(issue_token(user, body["token_name"]))
        moved = moving and adopt_session_guest(request._request, user.player)
        return Response(_admit(request, user, body["token_name"], games_moved=moved))


class LogOut(APIView):
    open_to_banned = True

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Revoke the token that this call carries, or else log the session out."""
        if not request.user.is_authenticated:
            raise NotAuthenticated
        if request.auth is None:
            get_adapter().logout(request._request)
        else:
            request.auth.delete()
        return Response(status=204)


def _count(request: Request, action: str) -> None:
    if not ratelimit.consume(request._request, action=action):
        raise TooManyRequests(WAITS[action])


def _authenticate(request: Request, username: str, password: str) -> User:
    try:
        user = get_adapter().authenticate(request._request, username=username, password=password)
    except ValidationError:
        raise TooManyRequests(WAITS["login_failed"]) from None
    if not isinstance(user, User):
        raise WrongPassword
    return user


def _check_code(user: User, code: str) -> None:
    if not code:
        raise CodeRequired
    form = CodeForm({"code": code}, user=user)
    if form.has_error("code", "too_many_login_attempts"):
        raise TooManyRequests(WAITS["login_failed"])
    if not form.is_valid():
        raise WrongCode


@transaction.atomic
def _admit(request: Request, user: User, token_name: str, *, games_moved: bool) -> dict[str, Any]:
    # First, since these refuse an account that has been deleted since its password was checked.
    user.player.lock()
    token = issue_token(user, token_name)
    if games_moved:
        # The guest is gone, so the session follows its games.
        login(request._request, user)
    else:
        update_last_login(User, user)
    return {"token": token, "games_moved": games_moved}
