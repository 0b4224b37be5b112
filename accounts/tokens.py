"""API tokens. Only a hash is stored, so a token can be shown once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.crypto import hash_token
from knox.models import AuthToken

from accounts.models import Player, TokenName, User
from core.refusals import NotAuthenticated
from core.sql import select_one

SHOWN_ALREADY = _(
    "The token was made already, and is shown only once. If you did not copy it, revoke it "
    "and create another."
)

_BY_DIGEST = """
    knox_authtoken JOIN accounts_user ON accounts_user.id = knox_authtoken.user_id
    JOIN accounts_player ON accounts_player.user_id = accounts_user.id
    WHERE digest = %s AND is_active
"""


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).order_by("-created")
    return tokens.select_related("named")


def name_of(token: AuthToken) -> str:
    """Empty if it has none."""
    return token.named.name if hasattr(token, "named") else ""


@transaction.atomic
def issue_token(user: User, name: str = "", lasting: timedelta | None = None) -> str:
    """Refuses if the password has changed since `user` was read, or this token would outlive it."""
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    if not unchanged.select_for_update(no_key=True).first():
        raise NotAuthenticated
    row, token = AuthToken.objects.create(user, expiry=lasting)
    if name:
        TokenName.objects.create(token=row, name=name)
    return str(token)


def find_token(token: str) -> AuthToken | None:
    """One query, where knox's own lookup also reads all the owner's other tokens."""
    row = select_one((AuthToken, User, Player), _BY_DIGEST, [hash_token(token)])
    if row is None:
        return None
    found, user, player = row
    found.user, user.player = user, player
    return None if has_expired(found) else found


def has_expired(token: AuthToken) -> bool:
    """A pupil's ends with the day. Otherwise only an admin gives a token an expiry."""
    return token.expiry is not None and token.expiry <= timezone.now()
