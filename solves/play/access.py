"""Finds a player's own attempt."""

from accounts.models import Player
from solves.models import Attempt
from solves.refusals import AttemptOver, UnknownAttempt


def own_attempt(player: Player | None, attempt_id: int, *, lock: bool = False) -> Attempt:
    if player is None:
        raise UnknownAttempt
    attempts = Attempt.objects.select_related("game")
    if lock:
        attempts = attempts.select_for_update(of=("self",), no_key=True)
    try:
        attempt = attempts.get(pk=attempt_id, player=player)
    except Attempt.DoesNotExist:
        raise UnknownAttempt from None
    attempt.player = player
    return attempt


def lock_open_attempt(player: Player, attempt_id: int) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    if not attempt.is_open:
        raise AttemptOver(attempt)
    return attempt
