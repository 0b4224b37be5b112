"""Moves a guest's games to an account."""

from django.http import HttpRequest

from accounts.device import FORMER_GUEST_KEY
from accounts.models import Player
from accounts.players import GUEST_KEY, session_guest
from contests.ownership import adopt_contests
from core.jobs import short_write
from game_collections.ownership import adopt_collections
from progress.drills import adopt_rounds
from ratings.votes import adopt_votes
from services.deletion import lock_for_deletion
from solves.ownership import adopt_attempts


def adopt_guest(guest: Player, player: Player) -> bool:
    """False if another request has already moved this guest's games."""
    with short_write():
        locked = lock_for_deletion(guest.pk, heir_id=player.pk)
        if guest.pk not in locked or player.pk not in locked:
            return False
        guest, player = locked[guest.pk], locked[player.pk]
        adopt_attempts(guest, player)
        adopt_contests(guest, player)  # It compares attempts that are now both the player's.
        adopt_votes(guest, player)
        adopt_rounds(guest, player)
        adopt_collections(guest, player)
        Player.objects.filter(pk=player.pk).update(
            preferences=guest.preferences | player.preferences,
            trusted=guest.trusted or player.trusted,
        )
        guest.delete()
    return True


def adopt_session_guest(request: HttpRequest, player: Player) -> bool:
    """Whether the browser had a guest, whose games are now the player's."""
    guest = session_guest(request)
    if guest is None:
        return False
    moved = adopt_guest(guest, player)
    if moved:
        request.session[FORMER_GUEST_KEY] = guest.pk
    del request.session[GUEST_KEY]
    return moved
