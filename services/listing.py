"""What follows when a player is banned or deactivated, or that is undone."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import listing_changed
from clubs.membership import keep_clubs_managed
from contests.access import lock_clubs_and_contests
from contests.ending import place_again
from leaderboards.record import relist_player
from ratings.record import follow_ban


@receiver(listing_changed)
def follow_listing(player: Player, ban_changed: bool = False, **_: Any) -> None:
    """The signal's one receiver. Accounts are deactivated below the apps that must follow."""
    lock_clubs_and_contests(player.pk)
    keep_clubs_managed(player)
    place_again(player)
    relist_player(player)
    if ban_changed:
        follow_ban(player)
