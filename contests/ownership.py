"""What becomes of a player's contests when they are merged, deleted, or out of a club."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club, Membership
from contests.ending import keep_figures
from contests.history import entrants_of
from contests.joining import depart, expel
from contests.models import Contest, Entrant, State
from contests.standings import read_rows
from solves.models import Status
from solves.play.contest import drop_twin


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


def anonymise_entrants(player: Player) -> None:
    """Their places stay, with no name and no time."""
    entrants = entrants_of(player)
    if not entrants.exists():
        return
    keep_figures(entrants)
    for entrant in entrants.filter(elapsed_ms__isnull=False, finish_order=None):
        _keep_finish_order(entrant.contest)
    for entrant in entrants.filter(contest__settled=False).order_by("contest"):
        # This also passes the hosting on.
        depart(entrant)
    Contest.objects.filter(pk__in=entrants.values("contest")).update(version=F("version") + 1)
    Contest.objects.filter(host=player).update(host=None)
    entrants.update(player=None, attempt=None, nickname="", key="", elapsed_ms=None)


@receiver(post_delete, sender=Membership)
def follow_membership(instance: Membership, origin: object, **_: Any) -> None:
    """A contest outlives its whole club, and a deleted account keeps its place."""
    if getattr(origin, "model", type(origin)) is Club:
        return
    theirs = Entrant.objects.attending().filter(
        player=instance.player_id, player__user__isnull=False
    )
    to_come = theirs.filter(contest__club=instance.club_id, contest__settled=False)
    for entrant in to_come.order_by("contest"):
        expel(entrant)


def _keep_finish_order(contest: Contest) -> None:
    """So that the places can be worked out again, as after a ban, without everyone's time."""
    rows = read_rows(contest, final=False)
    finishers = [row for row in rows if row.finish_order or row.elapsed_ms is not None]
    keys = sorted({row.finish_key for row in finishers})
    Entrant.objects.bulk_update(
        (Entrant(pk=row.id, finish_order=keys.index(row.finish_key) + 1) for row in finishers),
        ["finish_order"],
    )
