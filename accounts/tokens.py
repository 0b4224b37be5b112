"""API tokens. Only a hash is stored, so a token can be shown once."""

from django.db.models import CharField, QuerySet
from knox.crypto import hash_token
from knox.models import AuthToken

from accounts.models import User
from core.prepared import Prepared, Slot

_BY_DIGEST: Prepared[AuthToken] = Prepared(
    lambda: AuthToken.objects.select_related("user__player").filter(
        digest=Slot("digest", CharField), user__is_active=True
    )
)


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).order_by("-created")
    return tokens


def issue_token(user: User) -> str:
    _row, token = AuthToken.objects.create(user)
    return str(token)


def find_token(token: str) -> AuthToken | None:
    """One query, where knox's own lookup also reads all the owner's other tokens."""
    return _BY_DIGEST.first(digest=hash_token(token))
