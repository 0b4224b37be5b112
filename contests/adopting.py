"""Moves a guest's contests to an account."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_adopted
from contests.ending import keep_figures
from contests.models import Contest, Entrant
from solves.models import Status


@receiver(guest_adopted)
def adopt_contests(guest: Player, player: Player, **_: Any) -> None:
    guests = Entrant.objects.filter(player=guest)
    contests = Contest.objects.filter(pk__in=guests.values("contest"))
    if not contests.update(version=F("version") + 1):
        return
    shared = Entrant.objects.filter(player=player, contest__in=contests)
    for own in shared.select_related("attempt"):
        _merge(own, guests.get(contest=own.contest_id))
    guests.update(player=player)
    Contest.objects.filter(host=guest).update(host=player)


def _merge(own: Entrant, guests: Entrant) -> None:
    """A player has one row in a contest, so the one that has got further becomes theirs."""
    kept, spare = sorted((own, guests), key=_standing)
    rows = Entrant.objects.filter(pk=spare.pk)
    if spare.attempt_id:
        # It keeps its place under the guest's nickname, so that nobody else's place moves.
        keep_figures(rows)
        rows.update(player=None, nickname=guests.nickname)
    else:
        rows.delete()
        best_total = max(own.points_before, guests.points_before)
        Entrant.objects.filter(pk=kept.pk).update(points_before=best_total)


def _standing(entrant: Entrant) -> tuple[bool, int, int]:
    """Lower is further. On a tie the account's row stays, since sorting is stable."""
    attempt = entrant.attempt
    stages = [Status.SOLVED, Status.PLAYING, Status.PAUSED, Status.GIVEN_UP]
    stage = stages.index(Status(attempt.status)) if attempt else len(stages)
    return entrant.removed or entrant.left, stage, entrant.place or 0
