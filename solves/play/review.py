"""An admin's word on a solve."""

from django.db import transaction

from accounts.models import Player
from solves.models import Attempt, Review
from solves.signals import solves_changed


@transaction.atomic
def review_solve(attempt: Attempt, review: Review) -> None:
    attempt.player.lock()
    Attempt.objects.solved().filter(pk=attempt.pk).update(review=review)
    solves_changed.send(Player, player=attempt.player)


@transaction.atomic
def set_off_leaderboards(player: Player, *, off: bool) -> None:
    player.lock()
    player.off_leaderboards = off
    player.save(update_fields=["off_leaderboards"])
    solves_changed.send(Player, player=player)
