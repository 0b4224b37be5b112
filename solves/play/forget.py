"""Deletes the games of a player who is leaving."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from core.jobs import delete_some
from services.deletion import clear_player, player_leaving
from solves.models import Attempt, Batch, Challenge, HistoryPage, Race, Seen, Ticket
from solves.signals import solves_deleted

ATTEMPTS_A_STEP = 100
ROWS_A_STEP = 2000


@receiver(player_leaving)
def withdraw_from_challenges(player: Player, **_: Any) -> None:
    challenges = Challenge.objects.filter(attempt__player=player)
    # The lock waits for anyone who is taking one up.
    list(challenges.select_for_update(of=("self",)).order_by("pk").values_list("pk"))
    challenges.delete()
    Race.objects.filter(attempt__player=player).delete()


@receiver(clear_player)
def delete_some_games(player: Player, **_: Any) -> bool:
    # The lock waits for a save in flight. One that comes later finds no attempt, and is refused.
    attempts = Attempt.objects.filter(player=player).select_for_update().order_by("pk")
    ids = list(attempts.values_list("pk", flat=True)[:ATTEMPTS_A_STEP])
    # One log can be thousands of rows, so the logs go first, under a bound of their own.
    if delete_some(Batch.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True
    if delete_some(HistoryPage.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True
    going = Attempt.objects.filter(pk__in=ids)
    game_ids = list(going.counted().values_list("game", flat=True))
    going.delete()
    if game_ids:
        solves_deleted.send(Attempt, game_ids=game_ids)
    more_seen = delete_some(Seen.objects.filter(player=player), ATTEMPTS_A_STEP)
    more_tickets = delete_some(Ticket.objects.filter(player=player), ROWS_A_STEP)
    return more_seen or more_tickets or len(ids) == ATTEMPTS_A_STEP
