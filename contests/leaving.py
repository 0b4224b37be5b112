"""What becomes of a player's contests when they are deleted, or are out of a club."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Player
from clubs.models import Club, Membership
from contests.ending import keep_figures
from contests.joining import depart, expel
from contests.models import Contest, Entrant
from contests.places import entrants_of
from contests.standings import read_rows


def leave_contests(player: Player) -> None:
    """Their places stay, with no name and no time."""
    entrants = entrants_of(player)
    if not entrants.exists():
        return
    keep_figures(entrants)
    for entrant in entrants.filter(elapsed_ms__isnull=False, finish_order=None):
        _keep_finish_order(entrant.contest)
    for entrant in entrants.filter(contest__settled=False).order_by("contest"):
        # This also passes the hosting on.
        depart(entrant)
    Contest.objects.filter(pk__in=entrants.values("contest")).update(version=F("version") + 1)
    Contest.objects.filter(host=player).update(host=None)
    entrants.update(player=None, attempt=None, nickname="", key="", elapsed_ms=None)


@receiver(post_delete, sender=Membership)
def follow_membership(instance: Membership, origin: object, **_: Any) -> None:
    """A contest outlives its whole club, and a deleted account keeps its place."""
    if getattr(origin, "model", type(origin)) is Club:
        return
    theirs = Entrant.objects.attending().filter(
        player=instance.player_id, player__user__isnull=False
    )
    to_come = theirs.filter(contest__club=instance.club_id, contest__settled=False)
    for entrant in to_come.order_by("contest"):
        expel(entrant)


def _keep_finish_order(contest: Contest) -> None:
    """So that the places can be worked out again, as after a ban, without everyone's time."""
    rows = read_rows(contest, final=False)
    finishers = [row for row in rows if row.finish_order or row.elapsed_ms is not None]
    keys = sorted({row.finish_key for row in finishers})
    Entrant.objects.bulk_update(
        (Entrant(pk=row.id, finish_order=keys.index(row.finish_key) + 1) for row in finishers),
        ["finish_order"],
    )
