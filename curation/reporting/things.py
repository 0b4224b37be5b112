"""Something that can be reported, and the ticket that proves that a player was shown it."""

from dataclasses import dataclass

from django.core import signing
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import Invalid
from curation.models import Report


@dataclass(frozen=True)
class Thing:
    """`pk` is that of a player, a club, a solve or an entrant, by `kind`."""

    kind: Report.Kind
    pk: int
    name: str  # The player's or the club's. A guest's is empty.
    elapsed_ms: int | None = None
    note: str = ""  # Tells one player's times apart.

    def ticket(self, viewer: Player) -> str:
        """With plain ids, anyone could try them all, and learn of private solves and clubs."""
        return _signer(viewer).sign_object([self.kind, self.pk, self.name])


def read_ticket(viewer: Player, ticket: str) -> Thing:
    try:
        kind, pk, name = _signer(viewer).unsign_object(ticket)
    except (signing.BadSignature, UnicodeError):
        raise Invalid("ticket", _("Choose what to report from the list.")) from None
    return Thing(Report.Kind(kind), pk, name)


def _signer(viewer: Player) -> signing.Signer:
    return signing.Signer(salt=f"curation.reporting {viewer.pk}")
