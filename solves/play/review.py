"""An admin's word on a solve."""

from accounts.locks import lock_clubs_and_contests
from accounts.models import Player
from core.jobs import short_write
from solves.models import Attempt, Review
from solves.signals import solves_changed

APPROVALS_FOR_TRUST = 3


@short_write()
def review_solve(attempt: Attempt, review: Review) -> None:
    attempt.player.lock()
    lock_clubs_and_contests(attempt.player_id)
    solve = Attempt.objects.solved().filter(pk=attempt.pk)
    changed = solve.exclude(review=review).update(review=review)
    if changed and review == Review.APPROVED and _earns_trust(attempt):
        set_trusted(attempt.player, trusted=True)
    solves_changed.send(Player, player=attempt.player, solve_ids=[attempt.pk])


def _earns_trust(approved: Attempt) -> bool:
    """Every third one does, so that the very next approval does not restore a withdrawn trust."""
    solves = Attempt.objects.solved().filter(player=approved.player, review=Review.APPROVED)
    ids = list(solves.exclude(held_reason="").values_list("pk", flat=True))
    return approved.pk in ids and len(ids) % APPROVALS_FOR_TRUST == 0


@short_write()
def set_trusted(player: Player, *, trusted: bool) -> None:
    """It bears on later solves. Those that are held already still wait for a decision."""
    player.lock()
    player.trusted = trusted
    player.save(update_fields=["trusted"])


@short_write()
def set_off_leaderboards(player: Player, *, off: bool) -> None:
    player.lock()
    player.off_leaderboards = off
    player.save(update_fields=["off_leaderboards"])
    solves_changed.send(Player, player=player, solve_ids=[])
