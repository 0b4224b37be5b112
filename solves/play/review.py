"""An admin's word on a solve."""

from accounts.models import Player
from core.jobs import short_write
from solves.models import Attempt, Review
from solves.signals import solves_changed


@short_write()
def review_solve(attempt: Attempt, review: Review) -> None:
    attempt.player.lock()
    Attempt.objects.solved().filter(pk=attempt.pk).update(review=review)
    solves_changed.send(Player, player=attempt.player, solve_ids=[attempt.pk])


@short_write()
def set_off_leaderboards(player: Player, *, off: bool) -> None:
    player.lock()
    player.off_leaderboards = off
    player.save(update_fields=["off_leaderboards"])
    solves_changed.send(Player, player=player, solve_ids=[])
