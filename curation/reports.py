"""Filing a player's report, by a ticket which proves that they were shown its target."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from django.core import signing
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from contests.models import Entrant
from core.limits import Limit
from core.refusals import Invalid, NotAuthenticated
from curation.models import MAX_COMPLAINT_LENGTH, Complaint, Report
from solves.models import Attempt

REPORTS = Limit("report", 30)


@dataclass(frozen=True)
class ReportTarget:
    """`pk` is that of a player, a club, a solve or an entrant, by `kind`."""

    kind: Report.Kind
    pk: int
    name: str  # The player's or the club's. A guest's is empty.
    elapsed_ms: int | None = None
    note: str = ""  # Tells one player's times apart.

    def ticket(self, viewer: Player) -> str:
        """With plain ids, anyone could try them all, and learn of private solves and clubs."""
        return _signer(viewer).sign_object([self.kind, self.pk, self.name])


def read_ticket(viewer: Player, ticket: str) -> ReportTarget:
    try:
        kind, pk, name = _signer(viewer).unsign_object(ticket)
    except (signing.BadSignature, UnicodeError):
        raise Invalid("ticket", _("Choose what to report from the list.")) from None
    return ReportTarget(Report.Kind(kind), pk, name)


def _signer(viewer: Player) -> signing.Signer:
    return signing.Signer(salt=f"curation.reporting {viewer.pk}")


def file_report(reporter: Player, target: ReportTarget, text: str = "") -> None:
    """The outcome is the same whoever else has reported the target, and if it has gone since."""
    text = _clean(text)
    REPORTS.count(reporter.pk)
    with transaction.atomic():
        subject = _lock(reporter, target)
        if subject is None:
            return
        report, _new = Report.objects.get_or_create(kind=target.kind, outcome="", **subject)
        # A second complaint replaces the first one's text, but never with nothing.
        said = {"name": target.name, "text": text} if text else {"name": target.name}
        Complaint.objects.update_or_create(report=report, reporter=reporter, defaults=said)


def _clean(text: str) -> str:
    text = "\n".join(text.strip().splitlines())
    if len(text) > MAX_COMPLAINT_LENGTH:
        message = _("The text can have at most %(limit)d characters.")
        raise Invalid("text", message, limit=MAX_COMPLAINT_LENGTH)
    if any(unicodedata.category(char) in {"Cc", "Cs"} and char not in "\n\t" for char in text):
        raise Invalid("text", _("The text cannot hold control characters."))
    return text


def _lock(reporter: Player, target: ReportTarget) -> dict[str, Any] | None:
    """Waits for a curator's decision or a deletion. Gives the report's field, unless it has gone.

    Players are locked in the order of their ids, since two may report each other at once.
    """
    accused = None
    if target.kind == Report.Kind.NAME:
        accused = target.pk
    elif target.kind == Report.Kind.TIME:
        accused = Attempt.objects.filter(pk=target.pk).values_list("player", flat=True).first()
    elif target.kind == Report.Kind.NICKNAME:
        accused = Entrant.objects.filter(pk=target.pk).values_list("player", flat=True).first()
    both = Player.objects.filter(pk__in=[reporter.pk, accused or reporter.pk]).order_by("pk")
    players = {player.pk: player for player in both.select_for_update(no_key=True)}
    if reporter.pk not in players or players[reporter.pk].is_guest:
        raise NotAuthenticated
    if target.kind == Report.Kind.CLUB:
        club = Club.objects.select_for_update().filter(pk=target.pk).first()
        return {"club_id": club.pk} if club else None
    if target.kind == Report.Kind.NICKNAME:
        is_shown = Entrant.objects.filter(pk=target.pk).exclude(nickname="").exists()
        return {"entrant_id": target.pk} if is_shown else None
    player = players.get(accused or 0)
    if player is None:
        return None
    if target.kind == Report.Kind.TIME:
        return {"solve_id": target.pk}
    return None if player.is_guest else {"player_id": player.pk}
