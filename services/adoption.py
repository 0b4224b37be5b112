"""Moves a guest's games to an account."""

from django.http import HttpRequest

from accounts.device import FORMER_GUEST_KEY
from accounts.models import Player
from accounts.players import GUEST_KEY, session_guest
from accounts.signals import guest_adopted
from core.jobs import short_write
from services.deletion import lock_for_deletion


def adopt_guest(guest: Player, player: Player) -> bool:
    """False if another request has already moved this guest's games."""
    with short_write():
        locked = lock_for_deletion(guest.pk, heir_id=player.pk)
        if guest.pk not in locked or player.pk not in locked:
            return False
        guest_adopted.send(sender=Player, guest=locked[guest.pk], player=locked[player.pk])
        preferences = locked[guest.pk].preferences | locked[player.pk].preferences
        Player.objects.filter(pk=player.pk).update(preferences=preferences)
        locked[guest.pk].delete()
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
