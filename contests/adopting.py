"""Moves a guest's contests to an account."""

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from contests.ending import keep_figures
from contests.models import Contest, Entrant, State
from solves.models import Status
from solves.play.adopt import drop_twin


def adopt_contests(guest: Player, player: Player) -> None:
    guests = Entrant.objects.filter(player=guest)
    contests = Contest.objects.filter(pk__in=guests.values("contest"))
    if not contests.update(version=F("version") + 1):
        return
    shared = Entrant.objects.filter(player=player, contest__in=contests)
    for own in shared.select_related("attempt", "contest"):
        _merge(own, guests.get(contest=own.contest_id))
    guests.update(player=player)
    Contest.objects.filter(host=guest).update(host=player)


def _merge(own: Entrant, guests: Entrant) -> None:
    """A player has one row in a contest, so the one that has got further becomes theirs."""
    kept, spare = sorted((own, guests), key=_standing)
    rows = Entrant.objects.filter(pk=spare.pk)
    if spare.attempt is None:
        rows.delete()
    elif own.contest.state(timezone.now()) == State.OVER:
        # It keeps its place under the guest's nickname, so that nobody else's place moves.
        keep_figures(rows)
        rows.update(player=None, nickname=guests.nickname)
        return
    else:
        rows.update(player=None, nickname="", removed=True)
        drop_twin(spare.attempt.pk, kept.attempt_id)
    best_total = max(own.points_before, guests.points_before)
    Entrant.objects.filter(pk=kept.pk).update(points_before=best_total)


def _standing(entrant: Entrant) -> tuple[int, ...]:
    """Lower is further. On a tie the account's row stays, since sorting is stable.

    It counts filled cells, since a choice by right ones would tell which digits are wrong.
    """
    attempt = entrant.attempt
    if attempt is None:
        return entrant.removed or entrant.left, 1, entrant.watching
    stages = [Status.SOLVED, Status.PLAYING, Status.PAUSED, Status.GIVEN_UP]
    progress = attempt.clock_ms if attempt.status == Status.SOLVED else attempt.board.count("0")
    stage = stages.index(Status(attempt.status))
    return entrant.removed or entrant.left, 0, entrant.place or 0, stage, progress
