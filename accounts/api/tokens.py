"""Listing and revoking tokens through the API."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.serializers import TokenPageSerializer
from accounts.tokens import tokens_of
from core.paging import page_number, take_page
from core.refusals import NotAuthenticated, NotFound
from core.schema import PAGE


class Tokens(APIView):
    open_to_banned = True

    @extend_schema(parameters=[PAGE], responses=TokenPageSerializer)
    def get(self, request: Request) -> Response:
        """Your tokens, newest first."""
        page = take_page(tokens_of(_account(request)), page_number(request))
        results = [
            {
                "key": token.token_key,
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
        tokens_of(_account(request)).delete()
        return Response(status=204)


class OneToken(APIView):
    open_to_banned = True

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Revoke one of your tokens."""
        if not tokens_of(_account(request)).filter(token_key=key).delete()[0]:
            raise NotFound(_("You have no such token. It may have been revoked already."))
        return Response(status=204)


def _account(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user
