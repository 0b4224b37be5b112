"""Drills follow a guest to their account, and go with a player who leaves."""

from django.utils import timezone

from accounts.models import Player
from core.jobs import delete_some
from progress.models import DrillRound

ROUNDS_A_STEP = 100


def adopt_rounds(guest: Player, player: Player) -> None:
    """Where both have a round open, the guest's goes on, since that is the one on the screen."""
    guests = DrillRound.objects.filter(player=guest)
    under_way = guests.filter(finished_at=None).values("technique")
    own = DrillRound.objects.filter(player=player, finished_at=None, technique__in=under_way)
    own.update(finished_at=timezone.now())
    guests.update(player=player)


def delete_some_rounds(player: Player) -> bool:
    return delete_some(DrillRound.objects.filter(player=player), ROUNDS_A_STEP)
