"""Showing a game outside an attempt."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Player
from solves.models import Attempt, Seen, Unranked


@transaction.atomic
def mark_seen(player: Player, game_ids: Collection[int], *, with_answer: bool = False) -> None:
    """Seeing an answer is help for an attempt that is open, and makes a later one a second go."""
    player.lock()
    rows = [Seen(player=player, game_id=game_id) for game_id in game_ids]
    Seen.objects.bulk_create(rows, ignore_conflicts=True)
    if with_answer:
        Seen.objects.filter(player=player, game__in=game_ids).update(with_answer=True)
        helped = Attempt.objects.open().filter(player=player, game__in=game_ids)
        helped.filter(unranked_reason="").update(unranked_reason=Unranked.HELP)
        helped.update(helped=True)
