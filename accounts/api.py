"""The API's calls for settings, a new name and tokens."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User, revoke_tokens
from accounts.names import MAX_NAME_LENGTH
from accounts.players import current_player, ensure_player, require_player
from accounts.preferences import change_preferences, preferences_of
from accounts.renaming import RenameNotAsked, choose_name
from accounts.serializers import PreferencesSerializer, TokenPageSerializer
from accounts.tokens import name_of, tokens_of
from core.api import Text, read_body
from core.paging import page_number, take_page
from core.refusals import NotAuthenticated, NotFound
from core.schema import PAGE, refuses


class Preferences(APIView):
    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """Your settings."""
        return Response(preferences_of(current_player(request)))

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    def post(self, request: Request) -> Response:
        """Change some of your settings. Those that you do not name stay as they are."""
        changes = read_body(PreferencesSerializer, request)
        chosen_at_ms = changes.pop("chosen_at_ms", None)
        player = ensure_player(request)
        change_preferences(player, changes, chosen_at_ms)
        return Response(preferences_of(player))


class NewNameSerializer(serializers.Serializer[Any]):
    username = Text(max_length=MAX_NAME_LENGTH)


class NewName(APIView):
    @extend_schema(request=NewNameSerializer, responses=NewNameSerializer)
    @refuses(RenameNotAsked)
    def post(self, request: Request) -> Response:
        """Choose a new name, when asked to.

        `must_rename` in `me/` says when. The old name and its look-alikes are refused. Tokens go on
        working.
        """
        player = require_player(request)
        user = choose_name(player, read_body(NewNameSerializer, request)["username"])
        return Response({"username": user.username})


class Tokens(APIView):
    open_to_banned = True

    @extend_schema(parameters=[PAGE], responses=TokenPageSerializer)
    def get(self, request: Request) -> Response:
        """Your tokens, newest first."""
        page = take_page(tokens_of(_account(request)), page_number(request))
        results = [
            {
                "key": token.token_key,
                "name": name_of(token),
                "created_at": token.created,
                "expires_at": token.expiry,
                "current": token == request.auth,
            }
            for token in page.items
        ]
        return Response(TokenPageSerializer({"results": results, "next": page.next}).data)

    @extend_schema(operation_id="auth_tokens_destroy_all", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke all your tokens, including the one that this call carries."""
        revoke_tokens(_account(request).pk)
        return Response(status=204)


class OneToken(APIView):
    open_to_banned = True

    @extend_schema(responses={204: None})
    @refuses(NotFound)
    def delete(self, request: Request, key: str) -> Response:
        """Revoke one of your tokens."""
        if not tokens_of(_account(request)).filter(token_key=key).delete()[0]:
            raise NotFound(_("You have no such token. It may have been revoked already."))
        return Response(status=204)


def _account(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user
