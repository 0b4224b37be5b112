"""Moves a guest's collections to an account, and deletes those of a player who is leaving."""

from accounts.models import Player
from core.jobs import delete_some
from game_collections.models import Collection, Play

COLLECTIONS_A_STEP = 10
PLAYS_A_STEP = 2000


def adopt_collections(guest: Player, player: Player) -> None:
    Collection.objects.filter(owner=guest).update(owner=player)


def withdraw_collections(player: Player) -> None:
    """Their links stop working at once, and they leave other owners' lists."""
    Collection.objects.filter(owner=player).update(owner=None, title="", author="", note="")
    Play.objects.filter(attempt__player=player).delete()


def delete_some_withdrawn() -> bool:
    """Whether there may be more."""
    return delete_some(Play.objects.filter(collection__owner=None), PLAYS_A_STEP) or delete_some(
        Collection.objects.filter(owner=None), COLLECTIONS_A_STEP
    )
