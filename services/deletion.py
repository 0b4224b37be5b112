"""Deletes a player: out of everyone's sight at once, and then their rows a few at a time."""

from django.db import connection
from django.db.models import Q
from django.dispatch import Signal

from accounts.locks import _rows, lock_clubs_and_contests, lock_rows
from accounts.models import Player, User, lock_superusers
from core.jobs import Kind, State, short_write

# Sent with `player`, locked, in the first transaction. Receivers remove what others can see.
# The player's row has lost its account by then, though the instance has not.
player_leaving = Signal()

# Sent with `player`, locked, in each step. A receiver deletes a bounded number of their rows,
# and returns whether there may be more.
clear_player = Signal()


@short_write()
def remove_player(player_id: int) -> None:
    """The account goes at once, which frees its name and ends its sessions and tokens.

    The lock waits for a finish in flight, whose rows then go with the rest.
    """
    player = lock_for_deletion(player_id).get(player_id)
    if player is None:
        return
    Player.objects.filter(pk=player_id).update(
        user=None, private=True, off_leaderboards=True, preferences={}
    )
    player_leaving.send(Player, player=player)
    if player.user_id is not None:
        User.objects.filter(pk=player.user_id).delete()
    _CLEAR.start(player_id=player_id)


def _clear_some(player_id: int) -> State | None:
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        return None
    if any(more for _receiver, more in clear_player.send(Player, player=player)):
        return {"player_id": player_id}
    lock_for_deletion(player_id)
    player.delete()
    return None


_CLEAR = Kind("clear_player", _clear_some)


def lock_for_deletion(player_id: int, heir_id: int | None = None) -> dict[int, Player]:
    """Every step, for a player and whoever takes over their games. Returns those who exist."""
    ids = [player_id] if heir_id is None else [player_id, heir_id]
    both = Player.objects.filter(pk__in=ids)
    if connection.features.has_select_for_update:
        lock_rows(both)
        lock_superusers(User.objects.filter(player=player_id))
        lock_clubs_and_contests(*ids)
        changing = Q(player=player_id) | Q(player__in=ids, finished_at=None)
        lock_rows(_rows("solves.Attempt").filter(changing))
        # It holds back any new row that refers to them, which the deletion would take with it.
        both.filter(pk=player_id).select_for_update().first()
    return both.in_bulk()
