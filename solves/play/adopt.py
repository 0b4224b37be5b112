"""Moves a guest's games to an account."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_adopted
from solves.models import Attempt, Seen, Unranked
from solves.signals import solves_changed


@receiver(guest_adopted)
def adopt_attempts(guest: Player, player: Player, **_: Any) -> None:
    guest_rows = {row.game_id: row for row in Seen.objects.filter(player=guest)}
    guest_games = Seen.objects.filter(player=guest).values("game")
    for own in Seen.objects.filter(player=player, game__in=guest_games):
        later = max(own, guest_rows[own.game_id], key=lambda row: row.at)
        ranked = Attempt.objects.filter(
            player=later.player_id, game=own.game_id, unranked_reason=""
        )
        ranked.update(unranked_reason=Unranked.SEEN)
        later.delete()
    Seen.objects.filter(player=guest).update(player=player)
    Attempt.objects.filter(player=guest).update(player=player)
    solves_changed.send(Player, player=player)
