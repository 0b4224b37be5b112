"""API tokens. Only a hash is stored, so a token can be shown once."""

from django.db import transaction
from django.db.models import CharField, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.crypto import hash_token
from knox.models import AuthToken

from accounts.models import User
from core.prepared import Prepared, Slot
from core.refusals import NotAuthenticated

SHOWN_ALREADY = _(
    "The token was made already, and is shown only once. If you did not copy it, revoke it "
    "and create another."
)

_BY_DIGEST: Prepared[AuthToken] = Prepared(
    lambda: AuthToken.objects.select_related("user__player").filter(
        digest=Slot("digest", CharField), user__is_active=True
    )
)


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).order_by("-created")
    return tokens


@transaction.atomic
def issue_token(user: User) -> str:
    """Refuses if the password has changed since `user` was read, or this token would outlive it."""
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    if not unchanged.select_for_update(no_key=True).first():
        raise NotAuthenticated
    _row, token = AuthToken.objects.create(user)
    return str(token)


def find_token(token: str) -> AuthToken | None:
    """One query, where knox's own lookup also reads all the owner's other tokens."""
    found = _BY_DIGEST.first(digest=hash_token(token))
    return None if found is None or has_expired(found) else found


def has_expired(token: AuthToken) -> bool:
    """Only an admin gives a token an expiry."""
    return token.expiry is not None and token.expiry <= timezone.now()
