"""What a player has been shown of a game outside an attempt of their own."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Player
from solves.models import OPEN, Attempt, Seen, Unranked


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


def merge_known_answers(guest: Player, player: Player, game_ids: Collection[int]) -> None:
    """Marks the second goes that come to light when a guest turns out to be this player.

    Call it for games that both have seen, once the losing attempts are unranked and before any
    row moves. An attempt that the account has finished stays as it is, and so does a ranked one.
    """
    both = {"player__in": (guest.pk, player.pk), "game": OuterRef("game")}
    ended = Attempt.objects.over().filter(**both).exclude(pk=OuterRef("pk"))
    shown = Seen.objects.filter(with_answer=True, **both).exclude(player=OuterRef("player"))
    unranked = Attempt.objects.filter(game__in=game_ids).exclude(unranked_reason="")
    # An open attempt has yet to be solved, so any answer that was shown came before its solve.
    still_open = unranked.filter(player__in=(guest.pk, player.pk), status__in=OPEN)
    still_open.filter(Exists(ended) | Exists(shown)).update(second_go=True)
    knew = Exists(ended.filter(finished_at__lte=OuterRef("started_at"))) | Exists(
        shown.filter(at__lte=OuterRef("started_at"))
    )
    unranked.over().filter(knew, player=guest).update(second_go=True)
