"""Showing a game outside an attempt."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Player
from games.lookup import GameInContest
from games.models import Game
from solves.models import Attempt, Seen, Unranked


@transaction.atomic
def mark_seen(player: Player, game_ids: Collection[int], *, with_answer: bool = False) -> None:
    """Seeing an answer is help for an attempt that is open, and makes a later one a second go.

    Every page that shows an answer outside an attempt calls this first, so none shows a contest's.
    """
    if with_answer and Game.objects.in_contest().filter(pk__in=game_ids).exists():
        raise GameInContest
    player.lock()
    rows = [Seen(player=player, game_id=game_id) for game_id in game_ids]
    Seen.objects.bulk_create(rows, ignore_conflicts=True)
    if with_answer:
        Seen.objects.filter(player=player, game__in=game_ids).update(with_answer=True)
        helped = Attempt.objects.open().filter(player=player, game__in=game_ids)
        helped.filter(unranked_reason="").update(unranked_reason=Unranked.HELP)
        helped.update(helped=True)
