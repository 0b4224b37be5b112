"""What a guest may be called in a contest."""

from functools import lru_cache

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.looks import skeletons_of
from contests.models import Entrant
from contests.standings import Standing
from core.refusals import Invalid

NEEDED = _("Choose a nickname, so that the others know who you are.")
TAKEN = _("Someone in this contest has that name, or one that looks like it. Try another.")

# Each newcomer is compared with everyone who came before.
_looks_of = lru_cache(maxsize=2000)(skeletons_of)


def clean_nickname(nickname: str) -> str:
    """By the rules for usernames, so a guest cannot pass for the owner of an account either."""
    if not nickname.strip():
        raise Invalid("nickname", NEEDED)
    try:
        return " ".join(get_adapter().clean_username(nickname.strip()).split())
    except ValidationError as error:
        raise Invalid("nickname", error.messages[0]) from None


def require_unused(nickname: str, others: QuerySet[Entrant]) -> None:
    wanted = _looks_of(nickname)
    guests = others.exclude(nickname="")
    if any(wanted & _looks_of(name) for name in guests.values_list("nickname", flat=True)):
        raise Invalid("nickname", TAKEN)


def distinct_names(rows: list[Standing]) -> dict[int, str]:
    """By row. An account may take a guest's nickname after the guest has, and then keeps it."""
    names = {row.id: row.name for row in rows}
    guests = [row for row in rows if row.nickname and not row.username]
    if not guests:
        return names
    taken = {look for row in rows if row.username for look in _looks_of(names[row.id])}
    for row in sorted(guests, key=lambda row: row.id):
        while taken & _looks_of(names[row.id]):
            names[row.id] = _("%(name)s (guest)") % {"name": names[row.id]}
        taken |= _looks_of(names[row.id])
    return names
