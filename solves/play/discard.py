"""Putting away a game that its player left for another before making any move."""

from accounts.models import Player
from solves.models import Attempt, Source


def discard_untouched(player: Player, attempt_id: int) -> None:
    """It is not deleted, since a device with no network may hold moves for it."""
    untouched = Attempt.objects.open().filter(source=Source.DEALT, revision=0, helped=False)
    untouched.filter(pk=attempt_id, player=player).update(discarded=True)
