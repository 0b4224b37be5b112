"""Deletes the games of a player who is leaving."""

from accounts.models import Player
from core.jobs import delete_some
from solves.models import Attempt, Batch, Challenge, HistoryPage, Race, Seen, Ticket

ATTEMPTS_A_STEP = 100
ROWS_A_STEP = 2000


def withdraw_from_challenges(player: Player) -> None:
    challenges = Challenge.objects.filter(attempt__player=player)
    # The lock waits for anyone who is taking one up.
    list(challenges.select_for_update(of=("self",)).order_by("pk").values_list("pk"))
    challenges.delete()
    Race.objects.filter(attempt__player=player).delete()


def delete_some_games(player: Player) -> tuple[bool, list[int]]:
    """Whether there may be more, and the games that have lost a counted solve."""
    # The lock waits for a save in flight. One that comes later finds no attempt, and is refused.
    attempts = Attempt.objects.filter(player=player).select_for_update().order_by("pk")
    ids = list(attempts.values_list("pk", flat=True)[:ATTEMPTS_A_STEP])
    # One log can be thousands of rows, so the logs go first, under a bound of their own.
    if delete_some(Batch.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True, []
    if delete_some(HistoryPage.objects.filter(attempt__in=ids), ROWS_A_STEP):
        return True, []
    going = Attempt.objects.filter(pk__in=ids)
    game_ids = list(going.counted().values_list("game", flat=True))
    going.delete()
    more_seen = delete_some(Seen.objects.filter(player=player), ATTEMPTS_A_STEP)
    more_tickets = delete_some(Ticket.objects.filter(player=player), ROWS_A_STEP)
    return more_seen or more_tickets or len(ids) == ATTEMPTS_A_STEP, game_ids
