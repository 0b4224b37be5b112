"""Takes a deleted player's name out of their contests. Their places stay."""

from typing import Any

from django.db.models import F
from django.dispatch import Signal, receiver

from accounts.leaving import player_leaving
from accounts.models import Player
from contests.ending import keep_figures
from contests.joining import depart
from contests.models import Contest, Entrant
from contests.places import entrants_of

# Sent with `entrants`, a queryset, so that whoever keeps a copy of their nicknames erases it.
nicknames_erased = Signal()


@receiver(player_leaving)
def forget_name(player: Player, **_: Any) -> None:
    entrants = entrants_of(player)
    if not entrants.exists():
        return
    nicknames_erased.send(Entrant, entrants=entrants)
    keep_figures(entrants)
    for entrant in entrants.filter(contest__settled=False).order_by("contest"):
        # This also passes the hosting on.
        depart(entrant)
    Contest.objects.filter(pk__in=entrants.values("contest")).update(version=F("version") + 1)
    Contest.objects.filter(host=player).update(host=None)
    entrants.update(player=None, attempt=None, nickname="")
